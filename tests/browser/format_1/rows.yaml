---
source: tests/old.rs
expression: locate!("rows")
---
format: 1
forms:
- identity:
    tag: tr
    role: row
    extent: list
  by: 3f3a30995bd7
  hints:
    text: '{token} Tree Fell'
    column: Tree | Tag | Actions
    section: Orchard
    region: main
    lineage: /html/body/main/table/tbody/tr
    path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[1]
    id-path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[1]
    slot: b31bdc+1
    box: 224x23 at 10,472
    records: true
  look-alikes:
  - {role: "header-row", text: "Tree Tag Actions", column: "", region: "thead | main", box: "224x21 at 10,449"}
  - {tag: "h2", role: "heading", text: "Fell the tree?", column: "", region: "dialog", box: "1249x28 at 8,786"}
  - {tag: "div", role: "dialog", text: "Fell the tree? Confirm", column: "", region: "dialog", box: "1249x69 at 8,786"}
  - {tag: "th", role: "columnheader", text: "Tree", column: "", region: "thead | main", box: "63x21 at 10,449"}
  - {tag: "div", role: "", text: "Spring Autumn", column: "", box: "200x21 at 8,568"}
  - {tag: "span", role: "", text: "Spring", column: "", box: "300x19 at 8,568"}
end: true
