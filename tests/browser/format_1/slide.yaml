---
source: tests/old.rs
expression: locate!("slide")
---
format: 1
forms:
- identity:
    tag: button
    role: button
    text: Autumn
  by: 6fcd8563d792
  hints:
    class: slide
    lead: Spring
    section: Orchard
    region: main
    lineage: /html/body/main/div/button
    path: /html[1]/body[1]/main[1]/div[2]/button[1]
    id-path: /html[1]/body[1]/main[1]/div[2]/button[1]
    neighbours: Spring North field
    before: + | +
    after: North field | Mow
    slot: 247315+52
    box: 67x21 at 308,568
  look-alikes:
  - {text: "Fell", lead: "", row: "Quince | {token} | Tree 3", column: "Actions", box: "38x21 at 195,523"}
  - {text: "Fell", lead: "", row: "Pear | {token} | Tree 2", column: "Actions", box: "38x21 at 195,498"}
  - {text: "Fell", lead: "", row: "Pear | {token} | Tree 1", column: "Actions", box: "38x21 at 195,473"}
  - {tag: "a", role: "link", link: "/trees/3", text: "Tree 3", lead: "{token}", row: "Quince | {token} | Tree 3", column: "Actions", box: "50x19 at 140,523"}
  - {tag: "a", role: "link", link: "/trees/2", text: "Tree 2", lead: "{token}", row: "Pear | {token} | Tree 2", column: "Actions", box: "50x19 at 140,498"}
  - {text: "+", lead: "", box: "27x21 at 62,547"}
  - {tag: "span", role: "", text: "Spring", lead: "", box: "300x19 at 8,568"}
  - {tag: "th", role: "columnheader", text: "Actions", lead: "Tag", row: "Tree | Tag | Actions", region: "thead | main", box: "95x21 at 139,449"}
  - {tag: "th", role: "columnheader", text: "Tag", lead: "Tree", row: "Tree | Tag | Actions", region: "thead | main", box: "62x21 at 75,449"}
  - {tag: "h2", role: "heading", text: "North field", lead: "", box: "1249x28 at 8,609"}
end: true
