---
source: tests/old.rs
expression: locate!("soil")
---
format: 1
forms:
- identity:
    tag: div
    role: combobox
    id: soil
    label: Soil Loam
  by: 3ca010c4b971
  hints:
    text: Loam
    lead: Soil
    section: Planting | Orchard
    region: main
    lineage: /html/body/main/form/div
    path: /html[1]/body[1]/main[1]/form[1]/div[2]
    id-path: //*[@id='soil']
    neighbours: Varieties Soil P rune all P
    before: Varieties | Metres
    after: P rune all | Buy 10 kg by
    slot: a058e4+9
    box: 1249x19 at 8,280
  look-alikes:
  - {tag: "label", role: "", id: "soil-label", label: "", text: "Soil", lead: "", box: "28x19 at 138,261"}
  - {tag: "li", role: "menuitem", id: "", label: "", text: "P rune all", lead: "", row: "P | rune all", section: "Orchard", region: "menu | main", box: "1209x19 at 48,336"}
  - {tag: "p", role: "", id: "", label: "", text: "Frost is due on Friday", lead: "", section: "Orchard", box: "1249x19 at 8,412"}
  - {tag: "h2", role: "heading", id: "", label: "", text: "Planting", lead: "", section: "Orchard", box: "1249x28 at 8,120"}
  - {tag: "h1", role: "heading", id: "", label: "", text: "Orchard", lead: "", section: "", region: "header", box: "1249x38 at 8,21"}
end: true
