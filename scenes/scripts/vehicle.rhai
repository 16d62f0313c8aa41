// Two eyes, two wheels and two wires.
//   rest     the speed in the dark
//   gain     above 0, light speeds a
//            wheel up; below 0, it brakes
//   crossed  1 if each eye is wired to
//            the wheel on the other side

let port = sensors.port / 1023.0;
let starboard = sensors.starboard / 1023.0;

if params.crossed == 1 {
  left = params.rest + params.gain * starboard;
  right = params.rest + params.gain * port;
} else {
  left = params.rest + params.gain * port;
  right = params.rest + params.gain * starboard;
}

// A brake can't drive a wheel backward.
left = max(left, 0);
right = max(right, 0);

// Braitenberg's world has no walls.
// Here, a bump turns it on the spot.
if sensors.bumper == 1 {
  left = 60;
  right = -60;
}
