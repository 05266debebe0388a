---
source: tests/old.rs
expression: locate!("tree-link")
---
format: 1
forms:
- identity:
    tag: a
    role: link
    link: /trees/{n}
    text: Tree {n}
  by: 6ded8595864a
  hints:
    link: /trees/1
    text: Tree 1
    lead: '{token}'
    column: Actions
    section: Orchard
    region: main
    lineage: /html/body/main/table/tbody/tr/td/a
    path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[1]/td[2]/a[1]
    id-path: /html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[1]/td[2]/a[1]
    slot: b31bdc+5
    box: 50x19 at 140,473
  look-alikes:
  - {tag: "button", role: "button", link: "", text: "Fell", lead: "", row: "Pear | {token} | Tree 1", box: "38x21 at 195,473"}
  - {tag: "th", role: "columnheader", link: "", text: "Pear", lead: "", row: "Pear | {token} | Tree 1", column: "", box: "63x23 at 10,472"}
end: true
