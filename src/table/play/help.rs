//! Help from others: who holds whom. The rules feel it only as a `Support`.

use super::driver::Driver;
use super::magic::Effect;
use super::swimmer::Id;
use crate::files::{creature, quoted};
use crate::rules::{Entry, Feet, Life, Rope, Setting, Ship, Span, State, Topic};
use crate::table::command::{Aid, Refusal};
use crate::table::view::log::Tone;
use crate::table::view::narrate::{self, Told};

const MOST_EFFECTS: usize = 20;

/// The rules' objection to a rescue, unless the Dungeon Master has overruled it.
struct Objections {
    overruled: bool,
}

impl Objections {
    fn unless(&self, fine: bool, why: impl FnOnce() -> String) -> Result<(), Refusal> {
        if fine || self.overruled { Ok(()) } else { Err(Refusal::doubtful(why())) }
    }
}

fn require(fine: bool, why: impl FnOnce() -> String) -> Result<(), Refusal> {
    if fine { Ok(()) } else { Err(Refusal::not_now(why())) }
}

impl Driver<'_, '_> {
    fn ask<T>(&self, place: usize, question: impl FnOnce(&Setting, &State) -> T) -> T {
        let swimmer = &self.play.swimmers[place];
        question(&self.play.frame(swimmer).at(&self.play.scene), &swimmer.state)
    }

    fn name(&self, place: usize) -> String {
        self.play.swimmers[place].name().to_owned()
    }

    /// A line that names another creature is kept from the players, who may not know that it is there.
    fn helped(&mut self, place: usize, topic: Topic, text: String) {
        self.tell(place, topic, Told::new(Tone::Good, text).secret());
    }

    pub fn help(&mut self, place: usize, help: &Aid, anyway: bool) -> Result<(), Refusal> {
        let (objections, name) = (Objections { overruled: anyway }, self.name(place));
        let swimmer = &mut self.play.swimmers[place];
        match help {
            Aid::Rope { by, length } => return self.rope(place, *by, *length, &objections),
            Aid::Carry { by } => return self.carry(place, *by, &objections),
            Aid::Stabilize { total } => return self.stabilize(place, *total, &objections),
            Aid::Heal { amount } => return self.heal(place, *amount, &objections),
            Aid::Magic(effect) => return self.enchant(place, effect),
            Aid::Move { depth, distance } => return self.put(place, *depth, *distance),
            Aid::Haul { on: hauling } => {
                swimmer.rope.as_mut().ok_or_else(|| Refusal::not_now(format!("{name} is not on a rope.")))?.hauling =
                    *hauling;
                let text = if *hauling { "will be hauled on each turn" } else { "is given slack" };
                self.tell(place, Topic::Rope, Told::new(Tone::Plain, text));
            }
            Aid::Untie => {
                require(swimmer.rope.take().is_some(), || format!("{name} is not on a rope."))?;
                self.tell(place, Topic::Rope, Told::new(Tone::Plain, "is off the rope"));
            }
            Aid::Flotsam { on: holds } => {
                require(!holds || (swimmer.state.depth == 0 && !swimmer.state.aboard), || {
                    format!("Flotsam is at the surface, and {name} is not.")
                })?;
                swimmer.flotsam = *holds;
                self.tell(
                    place,
                    Topic::Flotsam,
                    Told::new(Tone::Plain, if *holds { "has hold of flotsam" } else { "lets go of the flotsam" }),
                );
            }
            Aid::LetGo => {
                let rescuer =
                    swimmer.carried_by.or(swimmer.carrying.map(|_| swimmer.id)).and_then(|id| self.play.place_of(id));
                self.let_go(
                    rescuer.ok_or_else(|| Refusal::not_now(format!("{name} neither carries nor is carried.")))?,
                );
            }
            Aid::HelpDoff { by: None } => {
                require(swimmer.helper.take().is_some(), || format!("Say who helps {name}."))?;
                self.tell(place, Topic::HelpToDoff, Told::new(Tone::Plain, "doffs alone").secret());
            }
            Aid::HelpDoff { by: Some(by) } => {
                require(self.ask(place, |at, state| at.can_doff(state)), || {
                    format!("{name} has no armor that drags.")
                })?;
                let helper = self
                    .rescuer(place, *by, &Objections { overruled: false })
                    .map_err(|refusal| Refusal::not_now(refusal.to_string()))?;
                self.play.swimmers[place].helper = Some(self.play.swimmers[helper].id);
                self.helped(place, Topic::HelpToDoff, format!("has {}'s help to doff", self.name(helper)));
            }
            Aid::Damage { amount } => {
                require(swimmer.state.life != Life::Dead, || format!("{name} is dead."))?;
                let harm = self.wound(place, *amount, None, &format!("{amount} from the table"));
                self.drive(place, |state, at, events| state.suffer(harm, at, events));
            }
            Aid::EndMagic { name: spell } => {
                let named =
                    |effect: &mut Effect| spell.as_ref().is_none_or(|spell| effect.name.eq_ignore_ascii_case(spell));
                let ended: Vec<String> = swimmer.effects.extract_if(.., named).map(|effect| effect.name).collect();
                require(!ended.is_empty(), || {
                    format!("{name} is under no {}.", spell.as_deref().map_or("magic".into(), quoted))
                })?;
                self.tell(
                    place,
                    Topic::Magic,
                    Told::new(Tone::Plain, format!("is no longer under {}", narrate::listed(&ended))).secret(),
                );
            }
            Aid::Board => {
                require(!swimmer.state.aboard, || format!("{name} is already aboard."))?;
                objections.unless(self.play.scene.sea.ship != Ship::None, || "There is no ship.".into())?;
                self.part(place);
                self.drive(place, |state, _, _| state.board());
                self.tell(place, Topic::Override, Told::new(Tone::Good, "is brought aboard"));
            }
        }
        Ok(())
    }

    /// The place of someone who is able to lay hands on this creature.
    fn rescuer(&self, place: usize, by: Id, objections: &Objections) -> Result<usize, Refusal> {
        let rescuer = self.play.place(by)?;
        let (name, by, theirs) = (self.name(place), self.name(rescuer), self.play.swimmers[rescuer].state);
        require(rescuer != place, || format!("{name} needs someone else for that."))?;
        require(theirs.conscious(), || format!("{by} is in no state to help."))?;
        objections.unless(self.ask(place, |at, state| at.within_reach(state, &theirs)), || {
            let (state, reach) = (self.play.swimmers[place].state, self.play.scene.rules.reach);
            let (down, along) = (state.depth.abs_diff(theirs.depth), state.distance.abs_diff(theirs.distance));
            format!(
                "{by} is not within {reach} ft of {name}: they are {down} ft apart in depth and {along} ft in distance."
            )
        })?;
        Ok(rescuer)
    }

    fn rope(
        &mut self,
        place: usize,
        by: Option<Id>,
        length: Option<Feet>,
        objections: &Objections,
    ) -> Result<(), Refusal> {
        let (name, state) = (self.name(place), self.play.swimmers[place].state);
        let rescuer = by.map(|by| self.rescuer(place, by, objections)).transpose()?;
        let can_catch = state.aboard || (state.conscious() && state.depth == 0);
        objections.unless(can_catch || rescuer.is_some(), || {
            format!("{name} cannot catch a rope unless conscious and at the surface. A rescuer can tie it on.")
        })?;
        let brought = rescuer.and_then(|rescuer| self.play.swimmers[rescuer].rope).map(|rope| rope.length);
        let (length, needed) = (
            length.or(brought).unwrap_or(self.play.scene.rules.rope_length),
            state.depth.saturating_add(state.distance),
        );
        objections.unless(needed <= length, || {
            format!("The rope is {length} ft, and it takes {needed} ft to reach {name}.")
        })?;
        let length = length.max(needed);
        self.play.swimmers[place].rope = Some(Rope { length, hauling: !state.aboard });
        self.play.swimmers[place].shown.show("is on a rope".into());
        let by = rescuer.map(|rescuer| format!(", tied on by {}", self.name(rescuer))).unwrap_or_default();
        self.helped(place, Topic::Rope, format!("is on {length} ft of rope{by}"));
        Ok(())
    }

    fn carry(&mut self, place: usize, by: Id, objections: &Objections) -> Result<(), Refusal> {
        let rescuer = self.rescuer(place, by, objections)?;
        for each in [place, rescuer] {
            let swimmer = &self.play.swimmers[each];
            require(!swimmer.state.aboard, || format!("{} is aboard.", swimmer.name()))?;
            require(swimmer.carrying.or(swimmer.carried_by).is_none(), || {
                format!("{} is already in a hold, and there are no chains.", swimmer.name())
            })?;
        }
        self.play.swimmers[place].carried_by = Some(self.play.swimmers[rescuer].id);
        self.play.swimmers[rescuer].carrying = Some(self.play.swimmers[place].id);
        self.drive(rescuer, |_, _, _| {});
        self.helped(place, Topic::Carry, format!("is carried by {}", self.name(rescuer)));
        Ok(())
    }

    fn let_go(&mut self, rescuer: usize) {
        if let Some(load) = self.play.swimmers[rescuer].carrying.take().and_then(|id| self.play.place_of(id)) {
            self.play.swimmers[load].carried_by = None;
            self.tell(
                load,
                Topic::Carry,
                Told::new(Tone::Plain, format!("is no longer carried by {}", self.name(rescuer))).secret(),
            );
        }
    }

    /// Ends any hold that it is in, on either side.
    pub fn part(&mut self, place: usize) {
        let rescuer = self.play.swimmers[place].carried_by.and_then(|id| self.play.place_of(id));
        self.let_go(rescuer.unwrap_or(place));
    }

    /// After a creature has moved: whoever it carries comes along, and help that it has left behind ends.
    pub fn keep_company(&mut self, place: usize, before: &State) {
        let swimmer = &mut self.play.swimmers[place];
        let state = swimmer.state;
        swimmer.flotsam &= state.depth == 0 && !state.aboard;
        if state.aboard && !before.aboard {
            (swimmer.rope, swimmer.helper) = (None, None);
        }
        if state.armor != before.armor {
            swimmer.helper = None;
        }
        if swimmer.rope.take_if(|rope| state.depth.saturating_add(state.distance) > rope.length).is_some() {
            self.tell(place, Topic::Rope, Told::new(Tone::Bad, "is beyond the rope's reach, and off it"));
        }
        let Some(load) = self.play.swimmers[place].carrying.and_then(|id| self.play.place_of(id)) else { return };
        if state.aboard {
            self.drive(load, |load, _, _| load.board());
            self.tell(load, Topic::Rope, Told::new(Tone::Good, "is hauled aboard"));
        } else {
            self.drive(load, |load, _, _| (load.depth, load.distance) = (state.depth, state.distance));
        }
        if state.aboard || !state.conscious() {
            self.let_go(place);
        }
    }

    fn stabilize(&mut self, place: usize, total: Option<i32>, objections: &Objections) -> Result<(), Refusal> {
        let (name, dc) = (self.name(place), self.play.scene.rules.medicine_dc);
        let life = self.play.swimmers[place].state.life;
        require(life != Life::Stable, || format!("{name} is stable already."))?;
        require(life == Life::Dying, || format!("{name} is not dying."))?;
        objections.unless(self.ask(place, |at, state| at.has_air(state)), || {
            format!("{name} has no air, and would not stay stable.")
        })?;
        if let Some(total) = total {
            let text = if total >= dc { "is tended with success" } else { "is tended in vain" };
            self.tell(
                place,
                Topic::FirstAid,
                Told::new(Tone::Plain, text).because(format!("Medicine {total}, against DC {dc}")).secret(),
            );
        }
        if total.is_none_or(|total| total >= dc) {
            self.drive(place, |state, at, events| state.stabilize(at, events));
        }
        Ok(())
    }

    fn heal(&mut self, place: usize, amount: u32, objections: &Objections) -> Result<(), Refusal> {
        let (name, state) = (self.name(place), self.play.swimmers[place].state);
        objections.unless(state.life != Life::Dead, || format!("{name} is dead."))?;
        objections.unless(state.conscious() || self.ask(place, |at, state| at.can_wake(state)), || {
            format!("{name} cannot regain hit points without air.")
        })?;
        let before = self.play.swimmers[place].hit_points.hp;
        let after = (before + amount).min(self.ask(place, |at, state| at.max_hp(state)));
        let told = Told::new(Tone::Good, format!("is healed to {}", narrate::count(after, "hit point", "hit points")));
        self.tell(place, Topic::FirstAid, told.because(format!("{before} + {amount}, up to the maximum")).secret());
        self.set_hit_points(place, after);
        Ok(())
    }

    fn enchant(&mut self, place: usize, effect: &Effect) -> Result<(), Refusal> {
        let effects = &mut self.play.swimmers[place].effects;
        // The same spell twice does not stack; it starts afresh.
        effects.retain(|old| (&old.name, &old.magic) != (&effect.name, &effect.magic));
        require(effects.len() < MOST_EFFECTS, || {
            format!("The limit is {MOST_EFFECTS} effects at once. End one first.")
        })?;
        effects.push(effect.clone());
        let time = effect.left.map_or("until it is ended".to_owned(), |left| format!("for {}", Span(left)));
        self.helped(place, Topic::Magic, format!("is under {} {time}", effect.title()));
        Ok(())
    }

    /// Moves it at once, by magic or by the Dungeon Master's word.
    pub fn put(&mut self, place: usize, depth: Option<Feet>, distance: Option<Feet>) -> Result<(), Refusal> {
        let (state, sea) = (self.play.swimmers[place].state, self.play.scene.sea);
        let (depth, distance) = (depth.unwrap_or(state.depth), distance.unwrap_or(state.distance));
        require(depth <= sea.floor(), || creature::below_the_bottom(depth, &sea))?;
        if state.aboard {
            self.go_in(place, Entry::Placed { distance, depth });
            return Ok(());
        }
        if self.play.swimmers[place].carried_by.is_some() {
            self.part(place);
        }
        self.drive(place, |state, _, _| (state.depth, state.distance) = (depth, distance));
        self.tell(
            place,
            Topic::Override,
            Told::new(Tone::Plain, format!("is moved to {distance} ft out and {depth} ft down")),
        );
        Ok(())
    }
}
