---
source: tests/old.rs
expression: locate!("water")
---
format: 1
forms:
- identity:
    tag: button
    role: button
  by: 3aeba6f0fa49
  hints:
    drawing: b81a50
    class: water
    lead: P
    section: Water | Orchard
    region: main
    lineage: /html/body/main/span/button
    path: /html[1]/body[1]/main[1]/span[1]/button[1]
    id-path: /html[1]/body[1]/main[1]/span[1]/button[1]
    neighbours: P rune all P Buy 10 kg by 3 May Frost is due on Friday
    before: P rune all | Soil Loam
    after: Buy 10 kg by | Tree
    slot: 247315+16
    box: 32x25 at 8,371
  look-alikes:
  - {text: "Buy 10 kg by 3 May", drawing: "", section: "Orchard", box: "144x21 at 45,375"}
  - {text: "+", drawing: "", lead: "", section: "Orchard", box: "27x21 at 8,547"}
  - {text: "+", drawing: "", lead: "", section: "Orchard", box: "27x21 at 35,547"}
  - {tag: "input", type: "submit", drawing: "", lead: "", section: "Planting | Orchard", box: "62x21 at 8,299"}
  - {text: "+", drawing: "", lead: "", section: "Orchard", box: "27x21 at 62,547"}
  - {text: "Fell", drawing: "", lead: "", column: "Actions", section: "Orchard", box: "38x21 at 195,473"}
  - {tag: "span", role: "", text: "P", drawing: "", lead: "", section: "Orchard", region: "menu | main", box: "10x19 at 48,336"}
  - {tag: "th", role: "columnheader", text: "Tag", drawing: "", lead: "Tree", section: "Orchard", region: "thead | main", box: "62x21 at 75,449"}
  - {tag: "th", role: "columnheader", text: "Quince", drawing: "", lead: "", section: "Orchard", box: "63x23 at 10,522"}
end: true
