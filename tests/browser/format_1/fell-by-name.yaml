---
source: tests/old.rs
expression: locate!("fell-by-name")
---
format: 1
forms:
- identity:
    tag: button
    role: button
    text: Fell
    told-apart-by:
    - row: Quince
  by: ecfa5cf70c08
  hints:
    row: Quince | {token} | Tree 3
    column: Actions
    section: Orchard
    region: main
    lineage: /html/body/main/table/tbody/tr/td/button
    path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/td[2]/button[1]
    id-path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/td[2]/button[1]
    neighbours: Tree 1 Fell Tree 2 Fell Tree 3 Spring
    before: Tree 3 | Quince
    after: + | +
    slot: b31bdc+18
    box: 38x21 at 195,523
  look-alikes:
  - {row: "Pear | {token} | Tree 2", box: "38x21 at 195,498"}
  - {row: "Pear | {token} | Tree 1", box: "38x21 at 195,473"}
  - {tag: "td", role: "cell", text: "Tree 2 Fell", lead: "{token}", row: "Pear | {token} | Tree 2", box: "95x23 at 139,497"}
  - {tag: "td", role: "cell", text: "Tree 1 Fell", lead: "{token}", row: "Pear | {token} | Tree 1", box: "95x23 at 139,472"}
  - {tag: "a", role: "link", link: "/trees/3", text: "Tree 3", lead: "{token}", box: "50x19 at 140,523"}
  - {tag: "tr", role: "row", text: "Pear {token} Tree 2 Fell", row: "Pear | {token} | Tree 2", column: "Tree | Tag | Actions", box: "224x23 at 10,497"}
  - {tag: "h2", role: "heading", text: "Fell the tree?", row: "", column: "", region: "dialog", box: "1249x28 at 8,786"}
  - {tag: "span", role: "", text: "Spring", row: "", column: "", box: "300x19 at 8,568"}
  - {tag: "th", role: "columnheader", text: "Actions", lead: "Tag", row: "Tree | Tag | Actions", column: "", region: "thead | main", box: "95x21 at 139,449"}
  - {tag: "th", role: "columnheader", text: "Tag", lead: "Tree", row: "Tree | Tag | Actions", column: "", region: "thead | main", box: "62x21 at 75,449"}
  - {text: "Autumn", lead: "Spring", row: "", column: "", box: "67x21 at 308,568"}
end: true
