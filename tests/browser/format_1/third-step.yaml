---
source: tests/old.rs
expression: locate!("third-step")
---
format: 1
forms:
- identity:
    tag: button
    role: button
    text: +
    place:
      nth: 3
      of: 3
  by: 4915c371b156
  hints:
    section: Orchard
    region: main
    lineage: /html/body/main/div/button
    path: /html[1]/body[1]/main[1]/div[1]/button[2]
    id-path: /html[1]/body[1]/main[1]/div[1]/button[2]
    neighbours: Pear {token} Quince {token} + + Spring North field
    before: + | +
    after: Autumn | North field
    slot: 247315+49
    box: 27x21 at 62,547
  look-alikes:
  - {box: "27x21 at 35,547"}
  - {box: "27x21 at 8,547"}
  - {text: "Fell", row: "Quince | {token} | Tree 3", column: "Actions", box: "38x21 at 195,523"}
  - {text: "Fell", row: "Pear | {token} | Tree 2", column: "Actions", box: "38x21 at 195,498"}
  - {text: "Fell", row: "Pear | {token} | Tree 1", column: "Actions", box: "38x21 at 195,473"}
  - {text: "", drawing: "b81a50", lead: "P", section: "Water | Orchard", box: "32x25 at 8,371"}
  - {tag: "th", role: "columnheader", text: "Quince", row: "Quince | {token} | Tree 3", box: "63x23 at 10,522"}
  - {tag: "span", role: "", text: "Spring", box: "300x19 at 8,568"}
  - {tag: "th", role: "columnheader", text: "Tag", lead: "Tree", row: "Tree | Tag | Actions", region: "thead | main", box: "62x21 at 75,449"}
  - {tag: "th", role: "columnheader", text: "Actions", lead: "Tag", row: "Tree | Tag | Actions", region: "thead | main", box: "95x21 at 139,449"}
end: true
