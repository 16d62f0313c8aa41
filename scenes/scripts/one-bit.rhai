// The eye tells one thing: whether a
// robot is straight ahead. Each answer
// has its two wheel speeds, and nothing
// is remembered or worked out.

if sensors.eye == 1 {
  left = params.robot_left;
  right = params.robot_right;
} else {
  left = params.clear_left;
  right = params.clear_right;
}
