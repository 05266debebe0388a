---
source: tests/old.rs
expression: locate!("buy")
---
format: 1
forms:
- identity:
    tag: button
    role: button
    text: Buy {n} kg by {n} May
  by: a96b5efa77ab
  hints:
    text: Buy 10 kg by 3 May
    class: buy
    lead: P
    section: Orchard
    region: main
    lineage: /html/body/main/button
    path: /html[1]/body[1]/main[1]/button[1]
    id-path: /html[1]/body[1]/main[1]/button[1]
    neighbours: P rune all P Frost is due on Friday
    before: P rune all | Soil Loam
    after: Tree | Tag
    slot: 247315+18
    box: 144x21 at 45,375
  look-alikes:
  - {text: "", drawing: "b81a50", section: "Water | Orchard", box: "32x25 at 8,371"}
  - {tag: "a", role: "link", link: "/trees/3", text: "Tree 3", lead: "{token}", row: "Quince | {token} | Tree 3", column: "Actions", box: "50x19 at 140,523"}
  - {tag: "input", type: "submit", text: "", lead: "", section: "Planting | Orchard", box: "62x21 at 8,299"}
  - {text: "Fell", lead: "", row: "Pear | {token} | Tree 1", column: "Actions", box: "38x21 at 195,473"}
  - {text: "Fell", lead: "", row: "Pear | {token} | Tree 2", column: "Actions", box: "38x21 at 195,498"}
  - {text: "Fell", lead: "", row: "Quince | {token} | Tree 3", column: "Actions", box: "38x21 at 195,523"}
  - {tag: "th", role: "columnheader", text: "Tag", lead: "Tree", row: "Tree | Tag | Actions", region: "thead | main", box: "62x21 at 75,449"}
  - {tag: "span", role: "", text: "P", lead: "", row: "P | rune all", region: "menu | main", box: "10x19 at 48,336"}
  - {tag: "th", role: "columnheader", text: "Actions", lead: "Tag", row: "Tree | Tag | Actions", region: "thead | main", box: "95x21 at 139,449"}
  - {tag: "label", role: "", id: "soil-label", text: "Soil", lead: "", section: "Planting | Orchard", box: "28x19 at 138,261"}
end: true
