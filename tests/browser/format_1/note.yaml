---
source: tests/old.rs
expression: locate!("note")
---
format: 1
forms:
- identity:
    tag: p
  by: 9dbc5356d6e2
  hints:
    text: Frost is due on Friday
    class: note
    section: Orchard
    region: main
    lineage: /html/body/main/p
    path: /html[1]/body[1]/main[1]/p[1]
    id-path: /html[1]/body[1]/main[1]/p[1]
    neighbours: Buy 10 kg by 3 May Tree Tag Actions Pear {token} Tree 1 Fell
    before: Buy 10 kg by | P rune all
    after: Tree | Tag
    slot: 247315+19
    box: 1249x19 at 8,412
  look-alikes:
  - {tag: "ul", role: "menu", text: "P rune all", region: "menu | main", box: "1249x19 at 8,336"}
  - {tag: "div", text: "+ + +", box: "1249x21 at 8,547"}
  - {tag: "div", text: "Spacing", section: "Planting | Orchard", box: "1249x21 at 8,189"}
  - {tag: "div", role: "combobox", id: "soil", label: "Soil Loam", text: "Loam", section: "Planting | Orchard", box: "1249x19 at 8,280"}
  - {tag: "h2", role: "heading", text: "North field", box: "1249x28 at 8,609"}
  - {tag: "h2", role: "heading", text: "Planting", box: "1249x28 at 8,120"}
end: true
