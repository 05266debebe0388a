//! What a name captures with no `By`. Each element that a name may mean says so in `data-for`.

use similo::prelude::*;

use crate::stage::*;

/// Each of `meant` must capture the element that is marked for it, and each of `unclear` nothing.
#[track_caller]
fn check(page: &str, meant: &[&str], unclear: &[&str]) {
    Stage::new().on(page, async |tab| {
        let container = tab.find_all(By::Css("[data-within]")).await?.pop();
        let mut wrong = Vec::new();
        for name in meant.iter().chain(unclear) {
            let locator = locate!(*name).timeout(ONE_LOOK);
            let found = match container.as_ref().map_or(locator.clone(), |it| locator.within(it)).await {
                Ok(element) => Some(element.attr("data-for").await?.unwrap_or(element.outer_html().await?)),
                Err(error) if error.is_refusal() => None,
                Err(error) => return Err(error),
            };
            let is_marked = found.as_ref().map(|names| names.split(' ').any(|it| it == *name));
            if is_marked != meant.contains(name).then_some(true) {
                wrong.push(format!("{name}: {found:?}"));
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
        Ok(())
    });
}

#[test]
fn a_message_is_found_by_its_words_or_its_markup() {
    check(
        "<h1>Invoices</h1><button>Send invoice</button><p>No invoice is sent twice.</p>
        <div class=snackbar><span data-for='invoice-sent-toast invoice-sent-message'>Invoice sent to Ada</span><button>×</button></div>
        <label>Amount <input></label><div class=field-error data-for=amount-required-error>An amount is required</div>",
        &["invoice-sent-toast", "invoice-sent-message", "amount-required-error"],
        &["invoice-deleted-toast"],
    );
    check(
        "<button>Pay</button><div role=alert class=success data-for='success-alert toast'>Thank you</div>",
        &["success-alert", "toast"],
        &["failure-alert"],
    );
    check("<div role=alert>The order could not be saved</div>", &[], &["order-saved-message"]);
}

#[test]
fn a_menu_item_is_not_the_button_of_that_name() {
    check(
        "<button data-for=copy-button>Copy</button><ul role=menu>
        <li role=menuitem data-for='copy-menu-item copy-file-menu-item'><span>C</span>opy <kbd>Ctrl+C</kbd>
        <li role=menuitem data-for=copy-path-menu-item>Copy path<li role=menuitem>Delete</ul>",
        &["copy-button", "copy-menu-item", "copy-path-menu-item", "copy-file-menu-item"],
        &["paste-menu-item", "delete-file-menu-item"],
    );
}

#[test]
fn an_option_is_found_in_any_kind_of_list() {
    check(
        "<a href=/no>Norway</a><ul role=listbox><li role=option data-for=norway-option>Norway<li role=option>Peru</ul>
        <label>Size <select data-for=size-select><option>Small<option data-for=large-option>Large</select></label>
        <label><input type=radio data-for=express-option> Express</label>",
        &["norway-option", "large-option", "size-select", "express-option"],
        &["chile-option"],
    );
}

#[test]
fn a_name_need_not_have_the_captions_punctuation_spacing_or_accents() {
    check(
        "<button data-for=dont-ask-again-button>Don’t ask again</button><a href=/n data-for=whats-new-link>What's new here</a>
        <a href=/g data-for='openstack-link open-stack-link'>Get OpenStack</a><label>Check-in time <input data-for=checkin-field></label>
        <button data-for='pruefen-button prufen-button prüfen-button'>Prüfen</button><a href=/out>Logout</a>",
        &[
            "dont-ask-again-button",
            "whats-new-link",
            "openstack-link",
            "open-stack-link",
            "checkin-field",
            "pruefen-button",
            "prufen-button",
            "prüfen-button",
        ],
        &["logo-link"],
    );
}

#[test]
fn an_english_name_finds_a_caption_in_another_language() {
    check(
        "<label>Contraseña <input data-for=password-field></label><button data-for=save-button>Сохранить</button>
        <button>Не сохранять</button><button data-for=logout-button>로그아웃</button>",
        &["password-field", "save-button", "logout-button"],
        &["login-button"],
    );
}

#[test]
fn a_value_is_found_by_its_label_or_its_column() {
    check(
        "<h1 data-for=page-heading>Order</h1><dl><dt>Carrier<dd data-for='carrier-value carrier'>Tern Post</dl>
        <table><thead><tr><th>Item<th><a href=?o data-for=sort-by-price>Price</a><tbody>
        <tr><td>Rope<td data-for=rope-price-cell>12.00<tr><td>Tarp<td>30.00</table>",
        &["page-heading", "carrier-value", "carrier", "rope-price-cell", "sort-by-price"],
        &["price-cell", "tent-price-cell"],
    );
}

#[test]
fn a_word_that_tells_controls_apart_must_be_found() {
    check(
        "<h2>Shipping</h2><label>City <input data-for=shipping-city-field></label><button>Move to trash</button>
        <button>Save</button><a href=/n>News</a><ol class=breadcrumb><li><a href=/u>Edit user</a></ol><table><tr><td>Oak<td><button data-for=edit-oak-button>Edit</button></table>",
        &["shipping-city-field", "edit-oak-button"],
        &["billing-city-field", "edit-elm-button", "move-button", "new-link", "users-breadcrumb", "dialog-save-button", "second-save-button"],
    );
}

#[test]
fn a_name_that_ends_with_a_field_is_not_the_forms_button() {
    check(
        "<form><h2>Sign up</h2><label>Email <input data-for=sign-up-email></label><button data-for=sign-up>Sign up</button></form>",
        &["sign-up-email", "sign-up"],
        &[],
    );
}

#[test]
fn the_only_one_of_its_sort_in_a_container_needs_no_word() {
    check(
        "<table><tr><td><input type=checkbox><td><a href=/1>Quince</a><td><input><td><button>Edit</button>
        <tr data-within><td><input type=checkbox data-for=pick-checkbox><td><a href=/2 data-for=fruit-link>Medlar</a>
        <td><input data-for=quantity-field><td><button data-for=row-button>Edit</button></table>",
        &["pick-checkbox", "fruit-link", "quantity-field", "row-button"],
        &["delete-button", "details-of-history-button", "second-link"],
    );
    check("<form data-within><label>Price <input></label></form>", &[], &["quantity-field"]);
}

#[test]
fn what_a_user_can_operate_comes_first() {
    check(
        "<main inert><button id=apply>Apply</button></main><aside><button data-for=apply-button>Apply</button>
        <div role=button aria-label=Bold><button data-for=bold-button></button></div></aside>",
        &["apply-button", "bold-button"],
        &[],
    );
}
