---
source: tests/old.rs
expression: locate!("varieties")
---
format: 1
forms:
- identity:
    tag: select
    role: combobox
    name: varieties
    label: Varieties
  by: 408ab4c917ee
  hints:
    lead: Varieties
    section: Planting | Orchard
    region: main
    lineage: /html/body/main/form/label/select
    path: /html[1]/body[1]/main[1]/form[1]/label[1]/select[1]
    id-path: /html[1]/body[1]/main[1]/form[1]/label[1]/select[1]
    neighbours: Spacing Soil Loam
    before: Metres | Find a tree
    after: Soil Loam | P rune all
    slot: a058e4+7
    box: 51x70 at 82,210
  look-alikes:
  - {tag: "label", role: "", id: "soil-label", name: "", label: "", text: "Soil", lead: "", box: "28x19 at 138,261"}
  - {tag: "input", role: "textbox", type: "search", name: "q", label: "", placeholder: "Find a tree", lead: "Planting", box: "179x21 at 8,168"}
  - {tag: "input", role: "textbox", type: "number", name: "spacing", label: "", placeholder: "Metres", lead: "Spacing", box: "179x21 at 71,189"}
  - {tag: "label", role: "", name: "", label: "", text: "Spacing", lead: "", box: "63x19 at 8,189"}
end: true
