---
source: tests/old.rs
expression: locate!("fell-by-code")
---
format: 1
forms:
- identity:
    tag: button
    role: button
    text: Fell
    told-apart-by:
    - row: Pear
    - row: '{token}'
      hash: c62618
  by: 4398153034a6
  hints:
    row: Pear | {token} | Tree 2
    column: Actions
    section: Orchard
    region: main
    lineage: /html/body/main/table/tbody/tr/td/button
    path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[2]/td[2]/button[1]
    id-path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[2]/td[2]/button[1]
    neighbours: Actions Tree 1 Fell Tree 2 Tree 3 Fell Spring
    before: Tree 2 | Pear
    after: Quince | Tree 3
    slot: b31bdc+12
    box: 38x21 at 195,498
  look-alikes:
  - {row: "Pear | {token} | Tree 1", box: "38x21 at 195,473"}
  - {row: "Quince | {token} | Tree 3", box: "38x21 at 195,523"}
  - {tag: "td", role: "cell", text: "Tree 1 Fell", lead: "{token}", row: "Pear | {token} | Tree 1", box: "95x23 at 139,472"}
  - {tag: "td", role: "cell", text: "Tree 3 Fell", lead: "{token}", row: "Quince | {token} | Tree 3", box: "95x23 at 139,522"}
  - {tag: "tr", role: "row", text: "Pear {token} Tree 1 Fell", row: "Pear | {token} | Tree 1", column: "Tree | Tag | Actions", box: "224x23 at 10,472"}
  - {tag: "a", role: "link", link: "/trees/2", text: "Tree 2", lead: "{token}", box: "50x19 at 140,498"}
  - {tag: "h2", role: "heading", text: "Fell the tree?", row: "", column: "", region: "dialog", box: "1249x28 at 8,786"}
  - {tag: "th", role: "columnheader", text: "Actions", lead: "Tag", row: "Tree | Tag | Actions", column: "", region: "thead | main", box: "95x21 at 139,449"}
  - {tag: "span", role: "", text: "Spring", row: "", column: "", box: "300x19 at 8,568"}
  - {tag: "th", role: "columnheader", text: "Tag", lead: "Tree", row: "Tree | Tag | Actions", column: "", region: "thead | main", box: "62x21 at 75,449"}
  - {text: "Autumn", lead: "Spring", row: "", column: "", box: "67x21 at 308,568"}
end: true
