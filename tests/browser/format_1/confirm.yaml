---
source: tests/old.rs
expression: locate!("confirm")
---
format: 1
forms:
- identity:
    tag: button
    role: button
    text: Confirm
    in-dialog: true
  by: aa001c2d4f55
  hints:
    class: confirm
    lead: Fell the tree?
    section: Fell the tree? | Orchard
    region: dialog
    lineage: /html/body/div/button
    path: /html[1]/body[1]/div[1]/button[1]
    id-path: /html[1]/body[1]/div[1]/button[1]
    neighbours: Fell the tree?
    before: Fell the tree? | Mow
    slot: 692688+66
    box: 67x21 at 8,834
  look-alikes:
  - {tag: "span", role: "", text: "Spring", lead: "", section: "Orchard", region: "main", box: "300x19 at 8,568"}
  - {tag: "th", role: "columnheader", text: "Quince", lead: "", row: "Quince | {token} | Tree 3", section: "Orchard", region: "main", box: "63x23 at 10,522"}
  - {tag: "th", role: "columnheader", text: "Tag", lead: "Tree", row: "Tree | Tag | Actions", section: "Orchard", region: "thead | main", box: "62x21 at 75,449"}
  - {text: "Autumn", lead: "Spring", section: "Orchard", region: "main", box: "67x21 at 308,568"}
end: true
