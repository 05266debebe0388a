---
source: tests/old.rs
expression: locate!("spacing")
---
format: 1
forms:
- identity:
    tag: input
    role: textbox
    type: number
    name: spacing
    placeholder: Metres
  by: 035fd8dfd4dd
  hints:
    lead: Spacing
    section: Planting | Orchard
    region: main
    lineage: /html/body/main/form/div/input
    path: /html[1]/body[1]/main[1]/form[1]/div[1]/input[1]
    id-path: /html[1]/body[1]/main[1]/form[1]/div[1]/input[1]
    neighbours: Planting Spacing
    before: Find a tree | Planting
    after: Varieties | Soil Loam
    slot: a058e4+5
    box: 179x21 at 71,189
  look-alikes:
  - {tag: "label", role: "", type: "", name: "", text: "Spacing", placeholder: "", lead: "", box: "63x19 at 8,189"}
  - {type: "search", name: "q", placeholder: "Find a tree", lead: "Planting", box: "179x21 at 8,168"}
  - {tag: "label", role: "", type: "", id: "soil-label", name: "", text: "Soil", placeholder: "", lead: "", box: "28x19 at 138,261"}
  - {tag: "a", role: "link", type: "", id: "basket", name: "", link: "/basket", text: "Basket 3", placeholder: "", lead: "Orchard", section: "Orchard", region: "header", box: "68x19 at 8,81"}
end: true
