---
source: tests/old.rs
expression: locate!("prune")
---
format: 1
forms:
- identity:
    tag: li
    role: menuitem
    text: P rune all
  by: 02f1153567f1
  hints:
    class: prune
    row: P | rune all
    section: Orchard
    region: menu | main
    lineage: /html/body/main/ul/li
    path: /html[1]/body[1]/main[1]/ul[1]/li[1]
    id-path: /html[1]/body[1]/main[1]/ul[1]/li[1]
    neighbours: Loam Buy 10 kg by 3 May
    before: Soil Loam | Varieties
    after: Buy 10 kg by | Tree
    slot: 247315+13
    box: 1209x19 at 48,336
  look-alikes:
  - {tag: "div", role: "combobox", id: "soil", label: "Soil Loam", text: "Loam", lead: "Soil", row: "", section: "Planting | Orchard", region: "main", box: "1249x19 at 8,280"}
  - {tag: "p", role: "", text: "Frost is due on Friday", row: "", region: "main", box: "1249x19 at 8,412"}
  - {tag: "h2", role: "heading", text: "Planting", row: "", region: "main", box: "1249x28 at 8,120"}
  - {tag: "h2", role: "heading", text: "North field", row: "", region: "main", box: "1249x28 at 8,609"}
end: true
