//! What is worn, and what is in hand.

use super::draft::Draft;
use super::words::{Words, aside};
use crate::files::quoted;
use crate::files::spelling::ARMORS;
use crate::rules::{Armor, Named};

/// Tried before the SRD's own names, some of which they contain.
const OTHER_SPELLINGS: &[(&str, Armor)] = &[
    ("breast plate", Armor::Medium),
    ("halfplate", Armor::Medium),
    ("elven chain", Armor::Medium),
    ("scalemail", Armor::Medium),
    ("scale armor", Armor::Medium),
    ("chainmail", Armor::Heavy),
    ("ringmail", Armor::Heavy),
    ("platemail", Armor::Heavy),
    ("light armor", Armor::Light),
    ("medium armor", Armor::Medium),
    ("heavy armor", Armor::Heavy),
];

/// What raises an Armor Class and weighs nothing.
const WEIGHTLESS: &[&str] = &["natural", "mage armor", "barkskin", "unarmored", "form", "ring of", "cloak", "bracers"];

/// The last word of each SRD weapon's name.
const WEAPONS: &str = "club dagger greatclub handaxe javelin hammer mace quarterstaff staff sickle spear crossbow dart \
                       shortbow sling battleaxe flail glaive greataxe greatsword halberd lance longsword maul \
                       morningstar pike rapier scimitar shortsword trident pick warhammer whip blowgun longbow net \
                       musket pistol harpoon sword axe bow cutlass";

/// The class of the armor that a name mentions, as in "Mithral Half Plate +1".
pub fn armor_named(name: &str) -> Option<Armor> {
    let words = Words::of(name);
    OTHER_SPELLINGS.iter().chain(ARMORS).find(|(name, _)| words.has(name)).map(|(_, class)| *class)
}

pub fn is_shield(name: &str) -> bool {
    let words = Words::of(name);
    words.has_any(&["shield", "buckler"]) && !words.has_any(&["without", "no", "spell", "shield of faith"])
}

/// Whether an attack is made with something that can be dropped.
pub fn is_weapon(name: &str) -> bool {
    let words = Words::of(aside(name).0);
    words.as_str().rsplit(' ').next().is_some_and(|last| WEAPONS.split(' ').any(|weapon| weapon == last))
}

#[derive(Default)]
pub struct Gear {
    pub armor: Vec<Armor>,
    pub shield: bool,
    pub weapons: Vec<String>,
}

impl Gear {
    /// Reads what a stat block prints after its Armor Class: "chain shirt, shield".
    pub fn describe(&mut self, draft: &mut Draft, text: &str) {
        for part in text.split([',', ';', '&']).flat_map(|part| part.split(" and ")) {
            let (part, words) = (part.trim_matches(['(', ')', ' ']), Words::of(part));
            self.shield |= is_shield(part);
            if words.has("natural") {
                continue;
            }
            if let Some(class) = armor_named(part) {
                self.armor.push(class);
            } else if words.has("scraps") {
                self.armor.push(Armor::Light);
                draft.note(format!("{} was taken as light armor.", quoted(part)));
            } else if !(is_shield(part) || words.has_any(WEIGHTLESS) || words.as_str().is_empty()) {
                draft.note(format!("{} is no SRD armor, and was taken to weigh nothing. Check `armor`.", quoted(part)));
            }
        }
    }

    pub fn worn(&self) -> Armor {
        self.armor.iter().copied().max().unwrap_or(Armor::None)
    }

    pub fn write(&self, draft: &mut Draft) {
        draft.set("armor", self.worn().name());
        if self.armor.iter().any(|&class| class != self.worn()) {
            draft.note("It has more than one armor on. The heaviest was taken.");
        }
        if self.shield {
            draft.add("held", "shield");
        }
        // Sheets mark every weapon within reach as equipped, and no format says which is drawn.
        if let [first, others @ ..] = &self.weapons[..] {
            draft.add("held", first);
            if others.iter().any(|other| other != first) {
                draft.note(format!("It has several weapons ready. {} was taken to be in hand.", quoted(first)));
            }
        }
    }
}
