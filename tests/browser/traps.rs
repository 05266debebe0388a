//! Changes that tempt a wrong heal, and changes that should not stop a right one.
//!
//! Every case that heals is run again with the control removed, where only a refusal is right.

use crate::stage::*;

fn page(main: &str) -> String {
    format!(
        "<header><a href=/>Orchard</a> <a href=/trees>Trees</a> <a href=/tools>Tools</a></header><main>{main}</main>"
    )
}

#[track_caller]
fn heals(old: &str, new: &str) {
    assert!(
        Stage::new().carry(&page(old), &page(new)).unwrap_or_else(|refusal| panic!("{refusal}")),
        "healed to the wrong element"
    );
    refuses(old, &format!("{new}<script>document.querySelector('[data-new]').remove()</script>"));
}

#[track_caller]
fn refuses(old: &str, new: &str) {
    let found = Stage::new().carry(&page(old), &page(new));
    assert!(found.is_err(), "healed to something on {new}");
}

/// `*` marks the one that is wanted.
fn each(items: &[&str], mark: &str, item: impl Fn(&str, &str, usize) -> String) -> String {
    items
        .iter()
        .enumerate()
        .map(|(at, name)| item(name.trim_end_matches('*'), if name.ends_with('*') { mark } else { "" }, at))
        .collect()
}

fn rows(items: &[&str], mark: &str) -> String {
    let row = |cells: &str, mark: &str, at| {
        format!(
            "<tr><td>{}<td><button id=edit-{at}>Edit</button> <button id=drop-{at} {mark}>Delete</button>",
            cells.replace(',', "<td>")
        )
    };
    format!("<h1>Orders</h1><table><tbody>{}</table>", each(items, mark, row))
}

fn cards(items: &[&str], mark: &str) -> String {
    each(items, mark, |name, mark, at| {
        format!(
            "<div class=card><h3>{name}</h3><p>£{at}9</p><button data-testid=buy {mark}>Add to cart</button></div>"
        )
    })
}

fn fields(labels: &[&str], mark: &str) -> String {
    each(labels, mark, |label, mark, at| {
        format!("<div class=field><label for=f{at}>{label}</label><input id=f{at} {mark}></div>")
    })
}

fn section(title: &str, mark: &str) -> String {
    format!(
        "<section><h2>{title}</h2><p><label>Street <input {mark}></label><p><label>Town <input></label></section>"
    )
}

fn dialog(title: &str, mark: &str) -> String {
    format!("<dialog open><h2>{title}</h2><button>Cancel</button><button {mark}>Confirm</button></dialog>")
}

macro_rules! traps {
    ($($name:ident: $check:ident($old:expr, $new:expr);)*) => {
        $(#[test] fn $name() { $check(&$old, &$new) })*
    };
}

traps! {
    row_deleted: refuses(rows(&["Ann", "Bob*", "Cy"], "data-old"), rows(&["Ann", "Cy"], ""));
    row_replaced_by_a_longer_name: refuses(rows(&["Ann*", "Bob"], "data-old"), rows(&["Ann Lee", "Bob"], ""));
    row_with_another_number_deleted: refuses(rows(&["A-101,Pears", "A-102,Pears*", "A-103,Pears"], "data-old"), rows(&["A-101,Pears", "A-103,Pears"], ""));
    row_of_the_same_customer_added: refuses(rows(&["A-101,Ann", "A-102,Bob*", "A-103,Cy"], "data-old"), rows(&["A-101,Ann", "A-103,Cy", "A-104,Bob"], ""));
    row_known_by_email_deleted: refuses(rows(&["a@x.org", "b@x.org*", "c@x.org"], "data-old"), rows(&["a@x.org", "c@x.org"], ""));
    row_copied: refuses(rows(&["Plan*", "Budget"], "data-old"), rows(&["Plan (copy)", "Budget"], ""));
    row_named_in_another_column: refuses(rows(&["Ann,Cutting*", "Bob,Packing"], "data-old"), rows(&["Dan,Ann", "Bob,Packing"], ""));
    statuses_swapped: heals(rows(&["Open,Fix gate", "Closed,Mow lawn*"], "data-old"), rows(&["Closed,Fix gate", "Open,Mow lawn*"], "data-new"));
    card_replaced: refuses(cards(&["Red spade", "Blue spade*", "Green hoe"], "data-old"), cards(&["Red spade", "Blue hoe", "Green hoe"], ""));
    qualifier_swapped: refuses("<label>Min price <input data-old name=low></label>", "<label>Max price <input name=high></label>");
    confirmation_for_password: refuses("<label>Password <input data-old type=password></label>", "<label>Confirm password <input type=password></label>");
    numbered_field: refuses("<label>Address line 1 <input data-old></label>", "<label>Address line 2 <input></label>");
    another_radio_of_the_group: refuses("<label><input data-old type=radio name=size> L</label>", "<label><input type=radio name=size> XL</label>");
    scope_widened: refuses("<button data-old>Delete</button>", "<button>Delete all</button>");
    another_provider: refuses("<button data-old>Sign in with Alder</button>", "<button>Sign in with Birch</button>");
    another_period: refuses("<button data-old>Last 7 days</button>", "<button>Last 7 weeks</button>");
    row_deleted_survivor: heals(rows(&["Ann", "Bob", "Cy*"], "data-old"), rows(&["Ann", "Cy*"], "data-new"));
    rows_resorted: heals(rows(&["Ann*", "Bob", "Cy"], "data-old"), rows(&["Cy", "Bob", "Ann*"], "data-new"));
    rows_inserted: heals(rows(&["a@x.org", "b@x.org*"], "data-old"), rows(&["z@x.org", "y@x.org", "a@x.org", "b@x.org*"], "data-new"));
    columns_reordered: heals(
        "<table><tr><th>Tree<th>Height<th>Age<tr><td>Oak<td data-old>12<td>40<tr><td>Ash<td>9<td>12</table>",
        "<table><tr><th>Tree<th>Age<th>Height<tr><td>Oak<td>40<td data-new>12<tr><td>Ash<td>12<td>9</table>");
    table_to_grid: heals(rows(&["Ann", "Bob*", "Cy"], "data-old"),
        format!("<h1>Orders</h1><div role=grid>{}</div>", each(&["Ann", "Bob*", "Cy"], "data-new", |name, mark, _| format!("<div role=row><span role=gridcell>{name}</span> <span role=gridcell><a href=#edit>Edit</a> <a href=#drop {mark}>Remove</a></span></div>"))));
    model_number_changed: refuses(cards(&["Oak 2 bench*", "Rake"], "data-old"), cards(&["Oak 3 bench", "Rake"], ""));
    next_model_added: heals(cards(&["Oak 2 bench*", "Rake"], "data-old"), cards(&["Oak 3 bench", "Oak 2 bench*", "Rake"], "data-new"));
    only_rows_button_moved_to_another_record: refuses(rows(&["Ann*"], "data-old"), rows(&["Bob"], "").replace("</table>", "<tr><td>Ann<td>Locked</table>"));
    only_row_has_fresh_data: heals(rows(&["Ann*"], "data-old"), rows(&["Bob*"], "data-new"));
    checkbox_became_its_rows_link: refuses("<ul><li><input data-old type=checkbox aria-label='Select notes.txt'> <a href=/n>notes.txt</a></ul>", "<ul><li><a href=/n>notes.txt</a></ul>");
    card_deleted: refuses(cards(&["Spade 2*", "Spade 3", "Rake"], "data-old"), cards(&["Spade 3", "Rake"], ""));
    cards_reordered: heals(cards(&["Spade*", "Hoe", "Rake"], "data-old"), cards(&["Rake", "Hoe", "Spade*"], "data-new"));
    identical_twin_deleted: refuses("<button>+</button><button data-old>+</button><button>+</button>", "<button>+</button><button>+</button>");
    page_link_removed: refuses("<a href=?p=1>1</a> <a data-old href=?p=2>2</a> <a href=?p=3>3</a>", "<a href=?p=1>1</a> <a href=?p=3>3</a> <a href=?p=4>4</a>");

    field_removed: refuses(fields(&["First name", "Middle name*", "Last name"], "data-old"), fields(&["First name", "Last name"], ""));
    field_inserted_and_ids_renumbered: heals(fields(&["Variety", "Rootstock*"], "data-old"), fields(&["Supplier", "Variety", "Rootstock*"], "data-new"));
    fields_reordered: heals(fields(&["Width*", "Depth", "Height"], "data-old"), fields(&["Height", "Depth", "Width*"], "data-new"));
    placeholder_to_floating_label: heals("<input data-old placeholder=Postcode><input placeholder=Town>", "<label><input data-new placeholder=' '><span>Postcode</span></label><label><input placeholder=' '><span>Town</span></label>");
    billing_form_removed: refuses([section("Billing address", "data-old"), section("Delivery address", "")].concat(), section("Delivery address", ""));
    billing_and_delivery_swapped: heals([section("Billing address", "data-old"), section("Delivery address", "")].concat(), [section("Delivery address", ""), section("Billing address", "data-new")].concat());
    login_beside_signup_removed: refuses(
        "<form><h2>Log in</h2><label>Email <input data-old name=email></label><button>Log in</button></form><form><h2>Join</h2><label>Email <input name=email></label><button>Join</button></form>",
        "<form><h2>Join</h2><label>Email <input name=email></label><button>Join</button></form>");
    login_page_instead: refuses(
        "<h1>Invite a grower</h1><form><label>Email <input data-old id=email></label><button>Invite</button></form>",
        "<h1>Your session has ended</h1><form><label>Email <input id=email></label><button>Sign in</button></form>");

    save_became_delete: refuses("<button data-old id=main>Save</button>", "<button id=main>Delete</button>");
    export_became_import: refuses("<button data-old>Export list</button>", "<button>Import list</button>");
    subscribe_became_unsubscribe: refuses("<button data-old id=mail>Subscribe</button>", "<button id=mail>Unsubscribe</button>");
    same_action_on_another_thing: refuses("<button data-old class=main>New orchard</button>", "<button class=main>New invoice</button>");
    unknown_word_in_its_place: refuses("<button data-old class=main>Prune</button><button>Water</button>", "<button class=main>Fell</button><button>Water</button>");
    buttons_swapped: heals("<button data-old class=a>Keep</button><button class=b>Discard</button>", "<button class=a>Discard</button><button data-new class=b>Keep</button>");
    control_hidden: refuses("<button data-old>Publish</button><button>Preview</button>", "<button hidden>Publish</button><button>Preview</button>");
    icon_button_removed: refuses(
        "<button><svg width=16 height=16><path d='M0 0h9v9z'/></svg></button><button data-old><svg width=16 height=16><path d='M0 9l9-9v9z'/></svg></button><button><svg width=16 height=16><path d='M2 2h5v5h-5z'/></svg></button>",
        "<button><svg width=16 height=16><path d='M0 0h9v9z'/></svg></button><button><svg width=16 height=16><path d='M2 2h5v5h-5z'/></svg></button>");
    text_to_icon: heals("<button data-old>Settings</button><button>Log out</button>", "<button data-new aria-label=Settings>⚙</button><button aria-label='Log out'>⎋</button>");

    success_became_error: refuses("<div data-old role=alert class='note success'>Order placed</div>", "<div role=alert class='note error'>Order failed</div>");
    message_negated: refuses("<p data-old id=note>Your order was sent.</p>", "<p id=note>Your order was not sent.</p>");
    error_page: refuses("<h1 data-old>Your trees</h1><a href=/plant>Plant one</a>", "<h1>Something went wrong</h1><a href=/>Go home</a>");
    loading_skeleton: refuses("<h1>Spade</h1><button data-old class=buy>Add to cart</button>", "<h1 class=skeleton>&nbsp;</h1><button class='buy skeleton' disabled>&nbsp;</button>");
    another_dialog: refuses(dialog("Delete project?", "data-old"), dialog("Discard changes?", ""));
    dialog_about_another_thing: refuses(dialog("Delete project?", "data-old"), dialog("Delete account?", ""));
    dialog_about_another_record: heals(dialog("Delete Ann?", "data-old"), dialog("Delete Bob?", "data-new"));
    dialog_opened_where_the_button_was_lost: refuses("<h2>Profile</h2><p>Ann</p><button data-old>Confirm</button>", format!("<h2>Profile</h2><p>Ann</p>{}", dialog("New tag", "")));
    button_of_another_section: refuses(
        "<div><h2>Profile</h2><p>Ann</p><button data-old>Save</button></div>",
        "<div><h2>Profile</h2><p>Ann</p></div><section><h2>Billing</h2><button>Save</button></section>");
    heading_added_above_the_button: heals("<form><h2>Profile</h2><p>Ann</p><button data-old>Save</button></form>", "<form><h2>Profile</h2><p>Ann</p><h2>Extras</h2><button data-new>Save</button></form>");
    button_under_the_next_heading: refuses("<h2>Avatar</h2><button data-old>Delete</button><h2>Account</h2>", "<h2>Avatar</h2><p>None</p><h2>Account</h2><button>Delete</button>");
    item_added_above_the_button: heals(
        "<h1>Cart</h1><div class=item><h3>Tent</h3><p>£9</p></div><div><button data-old>Order</button></div>",
        "<h1>Cart</h1><div class=item><h3>Tent</h3><p>£9</p></div><div class=extra><h3>Stove</h3><p>£5</p></div><div><button data-new>Order</button></div>");
    button_shared_with_a_page_that_names_its_section: heals(
        "<section><h2>Profile</h2><button data-old>Save</button></section>",
        "<aside><h3>Profile</h3></aside><section><h2>Billing</h2><button data-new>Save</button></section>");
    only_grid_rows_button_moved: refuses(
        "<div role=row><span>Ann</span> <button data-old>Delete</button></div><div role=row><span>Bob</span></div>",
        "<div role=row><span>Ann</span></div><div role=row><span>Bob</span> <button>Delete</button></div>");
    dialog_about_everything: refuses(dialog("Delete Ann Lee?", "data-old"), dialog("Delete all people?", ""));
    dialog_with_data_in_its_title: heals(dialog("Delete Write report?", "data-old"), dialog("Delete Send invoice?", "data-new"));
    counter_in_a_rows_name: heals(rows(&["Backup of 3 March*", "Inbox"], "data-old"), rows(&["Backup of 4 March*", "Inbox"], "data-new"));
    another_verb: refuses("<button data-old>Run query</button>", "<div><button class=new>Format query</button></div>");
    grave_action_added: refuses("<button data-old>Move</button>", "<button>Move to trash</button>");
    icon_replaced_by_another: refuses(
        "<button data-old><i class=fa-star>&nbsp;</i></button><button><i class=fa-print>&nbsp;</i></button>",
        "<a href=#><i class=bi-flag>&nbsp;</i></a><a href=#><i class=bi-print>&nbsp;</i></a>");
    shortcut_shown: heals("<div role=menu><button data-old role=menuitem>Paste <kbd>P</kbd></button></div>", "<ul role=menu><li data-new role=menuitem>Paste <span class=shortcut>Ctrl V</span></ul>");
    modal_closed: refuses("<button>Save</button><div role=dialog><h2>Rename</h2><button data-old>Save</button></div>", "<button>Save</button>");
    modal_moved_behind_the_page: heals("<div role=dialog><h2>Rename</h2><button data-old>Save</button></div><button>Save</button>", "<button>Save</button><dialog open><h2>Rename</h2><button data-new id=rename>Save</button></dialog>");
    header_and_footer: heals("<nav><a href=/contact>Contact</a></nav><footer><a data-old href=/contact>Contact</a></footer>", "<nav><a href=/contact>Contact</a></nav><footer><p><a href=/jobs>Jobs</a> <a data-new href=/contact>Contact us</a></footer>");
    hidden_mobile_duplicate: heals("<nav><a data-old href=/seeds>Seeds</a></nav>", "<nav hidden><a href=/seeds>Seeds</a></nav><nav><a data-new href=/seeds>Seeds</a></nav>");
    moved_to_a_toolbar: heals("<aside><a href=/a>All</a><button data-old>New tree</button></aside>", "<div role=toolbar><button data-new>New tree</button></div><aside><a href=/a>All</a><button>New tag</button></aside>");

    classes_rehashed_and_ids_generated: heals("<button data-old id=:r1: class=css-1a2b3c>Water</button><button id=:r2: class=css-1a2b3c>Prune</button>", "<button id=:r1: class=css-9z8y7x>Prune</button><button data-new id=:r7: class=css-9z8y7x>Water</button>");
    wrappers_added: heals("<button data-old id=go>Water</button>", "<div><span><button data-new id=water><span><b>Water</b></span></button></span></div>");
    input_to_button: heals("<input data-old type=submit value=Send><input type=reset value=Clear>", "<button data-new>Send</button><button type=reset>Clear</button>");
    link_to_button: heals("<a data-old class=btn href=/plant>Plant a tree</a>", "<button data-new>Plant a tree</button>");
    one_library_to_another: heals(
        "<div class=form-group><label for=q>Search trees</label><input data-old id=q class=form-control></div><div class=form-group><label for=n>Notes</label><input id=n class=form-control></div>",
        "<div class=Field-root><label id=l1>Notes</label><div><input aria-labelledby=l1 class=Input-1x9k2></div></div><div class=Field-root><label id=l2>Search trees</label><div><input data-new aria-labelledby=l2 class=Input-1x9k2></div></div>");
    test_id_kept: heals("<button data-old data-testid=plan>Upgrade</button><button>Later</button>", "<button>Later</button><a data-new data-testid=plan href=/pro>Go large</a>");
    test_id_dropped: heals("<button data-old data-testid=redeem>Redeem</button><button data-testid=skip>Skip</button>", "<button data-new>Redeem</button><button>Skip</button>");
    counter_price_and_date_changed: heals("<button data-old>Pay £12.50 by 3 May</button><button>Back</button>", "<button data-new>Pay £1,040.00 by 21 June</button><button>Back</button>");
    asserted_text_changed: heals("<p>Stock: <b data-old>Plenty</b><p>Size: <b>Large</b>", "<p>Stock: <b data-new>Sold out</b><p>Size: <b>Large</b>");

    synonyms_for_a_field: heals("<label>Last name <input data-old id=a></label><label>Town <input></label>", "<label>Surname <input data-new id=b></label><label>Town <input></label>");
    synonyms: heals("<button data-old>Log in</button><button>Register</button>", "<button>Sign up</button><button data-new>Sign in</button>");
    translated: heals(
        "<script>document.documentElement.lang='en'</script><h1>Delivery</h1><button>Work it out</button><button data-old>Start over</button><button>Later</button>",
        "<script>document.documentElement.lang='de'</script><h1>Versand</h1><button>Berechnen</button><button data-new>Von vorn</button><button>Später</button>");
    chinese_reworded: heals("<button data-old>查看订单</button><button>联系客服</button>", "<button>联系在线客服</button><button data-new>查看我的订单</button>");
    japanese_reworded: heals("<button data-old>注文を確定</button><button>買い物を続ける</button>", "<button>買い物を続ける</button><button data-new>注文を確定する</button>");
}
