---
source: tests/old.rs
expression: locate!("basket")
---
format: 1
forms:
- identity:
    tag: a
    role: link
    id: basket
    link: /basket
    text: Basket {n}
  by: 62d99e802a2a
  hints:
    text: Basket 3
    lead: Orchard
    section: Orchard
    region: header
    lineage: /html/body/header/a
    path: /html[1]/body[1]/header[1]/a[1]
    id-path: //*[@id='basket']
    neighbours: Orchard Planting
    before: Orchard
    after: Planting | Find a tree
    slot: 692688+3
    box: 68x19 at 8,81
  look-alikes:
  - {id: "", link: "/trees/3", text: "Tree 3", lead: "{token}", row: "Quince | {token} | Tree 3", column: "Actions", region: "main", box: "50x19 at 140,523"}
  - {tag: "input", role: "textbox", type: "search", id: "", name: "q", link: "", text: "", placeholder: "Find a tree", lead: "Planting", section: "Planting | Orchard", region: "main", box: "179x21 at 8,168"}
  - {tag: "label", role: "", id: "", link: "", text: "Spacing", lead: "", section: "Planting | Orchard", region: "main", box: "63x19 at 8,189"}
  - {tag: "input", role: "textbox", type: "number", id: "", name: "spacing", link: "", text: "", placeholder: "Metres", lead: "Spacing", section: "Planting | Orchard", region: "main", box: "179x21 at 71,189"}
  - {tag: "label", role: "", id: "soil-label", link: "", text: "Soil", lead: "", section: "Planting | Orchard", region: "main", box: "28x19 at 138,261"}
end: true
