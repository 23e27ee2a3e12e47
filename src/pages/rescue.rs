//! Everything that can be done for a creature.

use maud::{Markup, html};

use super::fields::{number, select, spoken, text};
use super::{LiveScene, layout};
use crate::rules::{Life, Named, Roll, Topic};
use crate::table::{Aid, Play, SPELLS, Swimmer, Verb};

struct Panel<'a> {
    play: &'a Play,
    swimmer: &'a Swimmer,
}

pub fn rescue(live: LiveScene, swimmer: &Swimmer) -> Markup {
    let help = Panel { play: &live.game.play, swimmer };
    layout::panel(
        &format!("Rescue {}", swimmer.name()),
        html! {
            p.status { (spoken(&help.play.status(swimmer))) "." }
            (help.first_aid())
            (help.rope())
            @if !swimmer.state.aboard { (help.hands()) }
            (help.magic())
            (help.moving())
        },
    )
}

impl Panel<'_> {
    fn section(&self, title: &str, topic: Option<Topic>, content: Markup) -> Markup {
        html! {
            section.help {
                h3 { (title) }
                div { (content) @if let Some(topic) = topic { p.note { (topic.rule(&self.play.scene.rules).line) } } }
            }
        }
    }

    /// Who could lend a hand, the nearest first.
    fn rescuers(&self) -> Vec<(String, String)> {
        let here = &self.swimmer.state;
        let apart =
            |other: &Swimmer| other.state.depth.abs_diff(here.depth).max(other.state.distance.abs_diff(here.distance));
        let mut others: Vec<&Swimmer> =
            self.play.swimmers.iter().filter(|other| other.id != self.swimmer.id && other.state.conscious()).collect();
        others.sort_by_key(|other| apart(other));
        others
            .iter()
            .map(|other| (format!("#{}", other.id), format!("{}, {} ft away", other.name(), apart(other))))
            .collect()
    }

    fn first_aid(&self) -> Markup {
        let dying = self.swimmer.state.life == Life::Dying;
        self.section(
            "Hit points",
            dying.then_some(Topic::FirstAid),
            html! {
                form.fields data-do=(Verb::Heal.form_for(self.swimmer.id)) {
                    (number("Amount", "amount", "", ""))
                    button name="do" value=(Verb::Heal.name()) { "Heal" }
                    button name="do" value=(Verb::Damage.name()) { "Damage" }
                }
                @if dying {
                    form.fields data-do=(Verb::Stabilize.form_for(self.swimmer.id)) {
                        (number("Medicine total", "total", "", "optional"))
                        button.primary { "Stabilize" }
                    }
                }
            },
        )
    }

    fn rope(&self) -> Markup {
        let state = &self.swimmer.state;
        let (thrown, rescuers) = ([(String::new(), "Nobody: thrown".to_owned())], self.rescuers());
        let can_catch = state.aboard || (state.conscious() && state.depth == 0);
        let likely = rescuers.first().filter(|_| !can_catch).map(|(id, _)| id.clone()).unwrap_or_default();
        self.section("Rope", Some(Topic::Rope), html! {
            @if let Some(rope) = self.swimmer.rope {
                div.fields {
                    button.primary data-do=(Aid::Haul { on: !rope.hauling }.to(self.swimmer.id)) { @if rope.hauling { "Give slack" } @else { "Haul each turn" } }
                    button data-do=(Verb::Untie.form_for(self.swimmer.id)) { "Untie" }
                }
            } @else {
                form.fields data-do=(Verb::Rope.form_for(self.swimmer.id)) {
                    (select("Tied on by", "by", &likely, thrown.into_iter().chain(rescuers)))
                    (number("Feet", "length", "", &self.play.scene.rules.rope_length.to_string()))
                    button.primary { "Rope" }
                }
            }
        })
    }

    fn hands(&self) -> Markup {
        let (swimmer, rescuers) = (self.swimmer, self.rescuers());
        let can_doff = self.play.frame(swimmer).at(&self.play.scene).can_doff(&swimmer.state);
        let in_hold = swimmer.carrying.or(swimmer.carried_by).is_some();
        html! {
            @if !rescuers.is_empty() || in_hold {
                (self.section("A hand", Some(Topic::Carry), html! {
                    form.fields data-do=(Verb::Carry.form_for(self.swimmer.id)) {
                        @if !rescuers.is_empty() {
                            (select("From", "by", "", rescuers.clone()))
                            @if !in_hold { button name="do" value=(Verb::Carry.name()) { "Carry" } }
                            @if can_doff { button name="do" value=(Verb::HelpDoff.name()) { "Help to doff" } }
                        }
                        @if in_hold { button type="button" data-do=(Verb::LetGo.form_for(self.swimmer.id)) { "Let go" } }
                        @if swimmer.helper.is_some() { button type="button" data-do=(Verb::HelpDoff.form_for(self.swimmer.id)) { "Stop helping" } }
                    }
                }))
            }
            @if swimmer.state.depth == 0 {
                (self.section("Flotsam", Some(Topic::Flotsam), html! {
                    button data-do=(Aid::Flotsam { on: !swimmer.flotsam }.to(swimmer.id)) { @if swimmer.flotsam { "Let go of it" } @else { "Grab flotsam" } }
                }))
            }
        }
    }

    fn magic(&self) -> Markup {
        let spells = SPELLS.iter().map(|(word, name)| ((*word).to_owned(), (*name).to_owned()));
        let groups = [("all", "Every roll"), ("saves", "Saves"), ("checks", "Checks")].into_iter();
        let rolls = groups.chain(Roll::ALL.iter().map(|roll| (roll.name(), roll.title())));
        self.section("Magic", None, html! {
            form.fields.magic data-do=(Verb::Magic.form_for(self.swimmer.id)) {
                (select("Effect", "effect", "", spells))
                div.fields.if-feet { (number("Feet a round", "feet", "", "")) }
                div.fields.if-bonus { (text("Bonus", "bonus", "", "1d4 or +2")) }
                div.fields.if-rolls { (select("On", "rolls", "", rolls.map(|(word, name)| (word.to_owned(), name.to_owned())))) }
                (text("For", "rounds", "", "until ended"))
                button { "Cast" }
            }
            @for effect in &self.swimmer.effects {
                button.quiet data-do=(Aid::EndMagic { name: Some(effect.name.clone()) }.to(self.swimmer.id)) { "End " (effect.title()) }
            }
        })
    }

    fn moving(&self) -> Markup {
        let state = &self.swimmer.state;
        self.section(
            "Move",
            None,
            html! {
                form.fields data-do=(Verb::Move.form_for(self.swimmer.id)) {
                    (number("Feet down", "depth", &state.depth.to_string(), ""))
                    (number("Feet out", "distance", &state.distance.to_string(), ""))
                    button { "Move" }
                    @if !state.aboard { button type="button" data-do=(Verb::Board.form_for(self.swimmer.id)) { "Bring aboard" } }
                }
            },
        )
    }
}
