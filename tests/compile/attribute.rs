use similo::prelude::*;

#[similo_test]
fn not_async() {}

#[similo_test]
async fn generic<T>() {}

#[similo_test]
async fn two_parameters(_driver: WebDriver, _other: u8) {}

#[similo_test]
async fn borrowed(_driver: &WebDriver) {}

#[similo_test]
#[test]
async fn tested_twice() {}

#[similo_test(timeout = 1, timeout = 2)]
async fn set_twice() {}

#[similo_test(timeout = std::time::Duration::ZERO)]
async fn not_a_literal() {}

#[similo_test(timeuot = "5s")]
async fn unknown_setting() {}

#[similo_test]
struct NotAFunction;

fn main() {}
