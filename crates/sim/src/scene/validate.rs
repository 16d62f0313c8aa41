//! What a scene must satisfy beyond its syntax. A `Registry` checks its brains and sensors.

use photovore_files::did_you_mean;

use super::{
    ItemKind, Point, Problem, Scene, Slot, Zone, limits,
    table::{Field, Table, Value},
};

impl Scene {
    pub fn validate(&self) -> Result<(), Problem> {
        self.validate_table(&mut self.setup())?;
        self.validate_counts()?;
        for &kind in ItemKind::ALL {
            (0..self.count(kind)).try_for_each(|index| self.validate_item(kind.at(index)))?;
        }
        if let Some(pong) = &self.pong {
            self.validate_table(&mut pong.clone()).map_err(|problem| problem.within("pong"))?;
        }
        self.validate_zone_names()?;
        self.validate_learners()?;
        self.place(&[]).map(drop)
    }

    pub(crate) fn validate_item(&self, slot: Slot) -> Result<(), Problem> {
        self.item(slot)
            .map_or(Ok(()), |mut item| self.validate_table(item.table()).map_err(|problem| problem.within_slot(slot)))
    }

    fn validate_zone_names(&self) -> Result<(), Problem> {
        for (index, Zone { name, .. }) in self.zones.iter().enumerate() {
            let cause = if name.trim().is_empty() {
                "a zone needs a name".into()
            } else if self.zones[..index].iter().any(|earlier| earlier.name == *name) {
                format!("there is already a zone named `{name}`")
            } else {
                continue;
            };
            return Err(Problem::new(cause).within("name").within_slot(ItemKind::Zone.at(index)));
        }
        Ok(())
    }

    fn validate_counts(&self) -> Result<(), Problem> {
        let over =
            |limit: usize, what: &str| Problem::new(format!("this passes the limit of {limit} {what} in a scene"));
        let mut robots = self.robots.len();
        for (index, swarm) in self.swarms.iter().enumerate() {
            let gone = swarm.without.iter().filter(|&&member| member < swarm.count).count();
            robots = robots.saturating_add((swarm.count as usize).saturating_sub(gone));
            if robots > limits::ROBOTS {
                return Err(over(limits::ROBOTS, "robots").within("count").within_slot(ItemKind::Swarm.at(index)));
            }
        }
        let counts = [
            (robots, limits::ROBOTS, "robots", ItemKind::Robot),
            (self.lamps.len() + self.walls.len(), limits::THINGS, "lamps and walls", ItemKind::Wall),
            (self.pucks.len(), limits::THINGS, "pucks", ItemKind::Puck),
            (self.learners.len(), limits::LEARNERS, "learners", ItemKind::Learner),
            (self.zones.len(), limits::ZONES, "zones", ItemKind::Zone),
            (self.events.len(), limits::EVENTS, "events", ItemKind::Event),
        ];
        match counts.into_iter().find(|(count, limit, ..)| count > limit) {
            Some((_, limit, what, kind)) => Err(over(limit, what).within(kind.list_name())),
            None => Ok(()),
        }
    }

    pub(crate) fn validate_table(&self, table: &mut dyn Table) -> Result<(), Problem> {
        table.fields().into_iter().try_for_each(|field| {
            let name = field.name;
            self.validate_field(field).map_err(|problem| problem.within(name))
        })
    }

    fn validate_field(&self, Field { unit, range, value, .. }: Field) -> Result<(), Problem> {
        // Compared as they are stored, so that a value at the very end of its range passes.
        let (least, most) = (*range.start() as f32, *range.end() as f32);
        let in_range = |number: f32| match number {
            _ if (least..=most).contains(&number) => Ok(()),
            _ => Err(Problem::new(format!(
                "must be from {least} to {}, not {number}",
                format!("{most} {unit}").trim_end()
            ))),
        };
        match value {
            Value::Real(number) => in_range(*number),
            Value::Whole(number) => in_range(number.get() as f32),
            Value::Size(size) => in_range(size.0).and(in_range(size.1)),
            Value::Valences(valences) => valences.iter().try_for_each(|&valence| in_range(valence.into())),
            Value::Point(point) => self.validate_point(*point),
            Value::Points(points) if points.len() > limits::PATH_POINTS => {
                Err(Problem::new(format!("this passes the limit of {} points in a path", limits::PATH_POINTS)))
            }
            Value::Points(points) => points
                .iter()
                .enumerate()
                .try_for_each(|(index, point)| self.validate_point(*point).map_err(|problem| problem.within(index))),
            Value::Members(members) if !members.is_sorted_by(|a, b| a < b) => {
                Err(Problem::new("list each member once, in rising order"))
            }
            Value::Params(params) => params.validate(),
            Value::Table(table) => self.validate_table(table),
            Value::Optional(optional) => optional.table().map_or(Ok(()), |table| self.validate_table(table)),
            Value::Sensors(sensors) => sensors
                .iter_mut()
                .enumerate()
                .try_for_each(|(index, table)| self.validate_table(table).map_err(|problem| problem.within(index))),
            _ => Ok(()),
        }
    }

    fn validate_point(&self, point: Point) -> Result<(), Problem> {
        let (Point(x, y), size) = (point, self.arena.size);
        if !point.vec().is_finite() {
            Err(Problem::new(format!("({x}, {y}) is not a pair of finite numbers")))
        } else if !self.floor().contains(point.vec()) {
            Err(Problem::new(format!(
                "({x}, {y}) is outside the arena, which goes from (0, 0) to ({}, {})",
                size.0, size.1
            )))
        } else {
            Ok(())
        }
    }

    /// The text of a file that the scene carries.
    pub fn file(&self, name: &str, limit: photovore_files::Limit) -> Result<&str, Problem> {
        let hint = || did_you_mean(name, self.files.keys().map(String::as_str));
        let text =
            self.files.get(name).ok_or_else(|| Problem::new(format!("the scene has no file `{name}`; {}", hint())))?;
        limit.check(name, text.len()).map_err(|error| Problem::new(error.to_string()))?;
        Ok(text)
    }
}
