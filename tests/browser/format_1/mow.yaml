---
source: tests/old.rs
expression: locate!("mow")
---
format: 1
forms:
- identity:
    tag: button
    role: button
    text: Mow
    told-apart-by:
    - row: South field
  by: 9dc69f1f3772
  hints:
    class: south
    lead: South field
    row: South field
    section: South field | Orchard
    region: main
    lineage: /html/body/main/section/button
    path: /html[1]/body[1]/main[1]/section[2]/button[1]
    id-path: /html[1]/body[1]/main[1]/section[2]/button[1]
    neighbours: South field Fell the tree?
    before: South field | Mow
    after: Fell the tree? | Confirm
    slot: 247315+58
    box: 46x21 at 8,745
  look-alikes:
  - {lead: "North field", row: "North field", section: "North field | Orchard", box: "46x21 at 8,657"}
  - {tag: "section", role: "", text: "North field Mow", lead: "", row: "North field", section: "Orchard", box: "1249x69 at 8,609"}
  - {text: "+", lead: "", row: "", section: "Orchard", box: "27x21 at 8,547"}
  - {text: "+", lead: "", row: "", section: "Orchard", box: "27x21 at 35,547"}
  - {text: "+", lead: "", row: "", section: "Orchard", box: "27x21 at 62,547"}
  - {text: "Fell", lead: "", row: "Quince | {token} | Tree 3", column: "Actions", section: "Orchard", box: "38x21 at 195,523"}
  - {text: "Confirm", lead: "Fell the tree?", row: "", section: "Fell the tree? | Orchard", region: "dialog", box: "67x21 at 8,834"}
  - {tag: "span", role: "", text: "Spring", lead: "", row: "", section: "Orchard", box: "300x19 at 8,568"}
  - {tag: "th", role: "columnheader", text: "Quince", lead: "", row: "Quince | {token} | Tree 3", section: "Orchard", box: "63x23 at 10,522"}
end: true
