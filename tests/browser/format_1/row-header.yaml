---
source: tests/old.rs
expression: locate!("row-header")
---
format: 1
forms:
- identity:
    tag: th
    role: columnheader
    text: Quince
  by: bd1b6305aa2f
  hints:
    row: Quince | {token} | Tree 3
    section: Orchard
    region: main
    lineage: /html/body/main/table/tbody/tr/th
    path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/th[1]
    id-path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/th[1]
    neighbours: Pear {token} Pear {token} {token} + + + Spring
    before: Fell | Tree 2
    after: Tree 3 | Fell
    slot: b31bdc+14
    box: 63x23 at 10,522
  look-alikes:
  - {text: "Pear", row: "Pear | {token} | Tree 2", box: "63x23 at 10,497"}
  - {text: "Tree", row: "Tree | Tag | Actions", region: "thead | main", box: "63x21 at 10,449"}
  - {text: "Pear", row: "Pear | {token} | Tree 1", box: "63x23 at 10,472"}
  - {text: "Tag", lead: "Tree", row: "Tree | Tag | Actions", region: "thead | main", box: "62x21 at 75,449"}
  - {tag: "td", role: "cell", text: "{token}", lead: "Quince", column: "Tag", box: "62x23 at 75,522"}
  - {text: "Actions", lead: "Tag", row: "Tree | Tag | Actions", region: "thead | main", box: "95x21 at 139,449"}
  - {tag: "span", role: "", text: "Spring", row: "", box: "300x19 at 8,568"}
  - {tag: "button", role: "button", text: "Buy 10 kg by 3 May", lead: "P", row: "", box: "144x21 at 45,375"}
end: true
