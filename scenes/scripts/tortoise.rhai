// Of the rules below, a later one
// overrules an earlier one.
let charge = sensors.charge;
if step == 0 {
  memory = #{ hungry: false, charge: charge, dodge: 0, feed: 0 };
}
if charge < params.hungry_below { memory.hungry = true; }
if charge >= params.full_at { memory.hungry = false; }
lamp = if memory.hungry { 10 } else { 100 };

// Roam. Above 0, `turn` is to the left.
let speed = 60;
let turn = dice / 20 - 25;

// Hunger seeks the light. Otherwise,
// glare drives it away.
let to_light = sign(sensors.port - sensors.starboard);
if memory.hungry {
  turn += 20 * to_light;
} else if max(sensors.port, sensors.starboard) > params.glare {
  speed = 10;
  turn = if to_light > 0 { -50 } else { 50 };
}

// After a bump, back off and turn for
// 2 to 4 steps, then go straight for 7.
if sensors.shell == 1 && memory.dodge <= 7 { memory.dodge = 9 + dice % 3; }
if memory.dodge > 0 { speed = 60; turn = 0; }
if memory.dodge > 7 { speed = -15; turn = 50; }
memory.dodge -= 1;

// Keep still while the charge rises.
if charge > memory.charge { memory.feed = 5; }
if memory.hungry && memory.feed > 0 { speed = 0; turn = 0; }
memory.feed -= 1;
memory.charge = charge;

left = speed - turn;
right = speed + turn;
