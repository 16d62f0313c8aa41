// The eye tells what is straight ahead:
// 0 nothing, 1 a robot, 2 a puck. Each
// answer has its two wheel speeds.

if sensors.eye == 2 {
  left = params.puck_left;
  right = params.puck_right;
} else if sensors.eye == 1 {
  left = params.robot_left;
  right = params.robot_right;
} else {
  left = params.clear_left;
  right = params.clear_right;
}
