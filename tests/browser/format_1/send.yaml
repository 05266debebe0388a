---
source: tests/old.rs
expression: locate!("send")
---
format: 1
forms:
- identity:
    tag: input
    role: button
    type: submit
  by: 785d4a3a9c01
  hints:
    class: send
    section: Planting | Orchard
    region: main
    lineage: /html/body/main/form/input
    path: /html[1]/body[1]/main[1]/form[1]/input[2]
    id-path: /html[1]/body[1]/main[1]/form[1]/input[2]
    neighbours: Varieties Loam P rune all P
    before: Soil Loam | Varieties
    after: P rune all | Buy 10 kg by
    slot: a058e4+10
    box: 62x21 at 8,299
  look-alikes:
  - {tag: "button", type: "", drawing: "b81a50", section: "Water | Orchard", box: "32x25 at 8,371"}
  - {tag: "button", type: "", text: "Buy 10 kg by 3 May", section: "Orchard", box: "144x21 at 45,375"}
  - {tag: "button", type: "", text: "Fell", column: "Actions", section: "Orchard", box: "38x21 at 195,473"}
  - {tag: "a", role: "link", type: "", link: "/trees/1", text: "Tree 1", column: "Actions", section: "Orchard", box: "50x19 at 140,473"}
  - {tag: "button", type: "", text: "Fell", column: "Actions", section: "Orchard", box: "38x21 at 195,498"}
  - {tag: "button", type: "", text: "Autumn", section: "Orchard", box: "67x21 at 308,568"}
  - {tag: "span", role: "", type: "", text: "P", section: "Orchard", region: "menu | main", box: "10x19 at 48,336"}
  - {tag: "label", role: "", type: "", text: "Spacing", box: "63x19 at 8,189"}
  - {tag: "label", role: "", type: "", id: "soil-label", text: "Soil", box: "28x19 at 138,261"}
end: true
