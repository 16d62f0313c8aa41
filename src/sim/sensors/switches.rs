//! A switch covers each half of the front, and closes when something pushes on it.

use photovore_brain::Reading;

use super::{Pace, Percept, Probe, Sensor};

pub static BUMPER: Sensor = Sensor { pace: Pace::EachFrame, reads_light: false, read };

pub const CLOSED: Reading = Reading::MAX;

fn read(&mut Probe { pose, body, physics: (simulation, bodies), .. }: &mut Probe) -> Percept {
    let mut pins = [Reading(0); 2];
    for &collider in bodies.bodies[body.0].colliders() {
        for pair in simulation.narrow_phase.contact_pairs_with(collider).filter(|pair| pair.has_any_active_contact()) {
            // Force, not distance: things have a contact before they touch.
            let (impulse, normal) = pair.max_impulse();
            let outward = if pair.collider1 == collider { normal } else { -normal };
            if impulse > 0.0 && outward.dot(pose.facing) > 0.0 {
                pins[usize::from(pose.facing.perp_dot(outward) < 0.0)] = CLOSED;
            }
        }
    }
    pins
}
