---
source: tests/old.rs
expression: locate!("search")
---
format: 1
forms:
- identity:
    tag: input
    role: textbox
    type: search
    name: q
    placeholder: Find a tree
  by: d9652855cb64
  hints:
    lead: Planting
    section: Planting | Orchard
    region: main
    lineage: /html/body/main/form/input
    path: /html[1]/body[1]/main[1]/form[1]/input[1]
    id-path: /html[1]/body[1]/main[1]/form[1]/input[1]
    neighbours: Planting Spacing
    before: Planting | Basket 3
    after: Metres | Varieties
    slot: a058e4+2
    box: 179x21 at 8,168
  look-alikes:
  - {tag: "th", role: "columnheader", type: "", name: "", text: "Tree", placeholder: "", lead: "", row: "Tree | Tag | Actions", section: "Orchard", region: "thead | main", box: "63x21 at 10,449"}
  - {tag: "label", role: "", type: "", name: "", text: "Spacing", placeholder: "", lead: "", box: "63x19 at 8,189"}
  - {type: "number", name: "spacing", placeholder: "Metres", lead: "Spacing", box: "179x21 at 71,189"}
  - {tag: "a", role: "link", type: "", id: "basket", name: "", link: "/basket", text: "Basket 3", placeholder: "", lead: "Orchard", section: "Orchard", region: "header", box: "68x19 at 8,81"}
  - {tag: "label", role: "", type: "", id: "soil-label", name: "", text: "Soil", placeholder: "", lead: "", box: "28x19 at 138,261"}
end: true
