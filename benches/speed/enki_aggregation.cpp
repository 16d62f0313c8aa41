// The scene `aggregation` on Enki (Debian's libenki-dev), in centimetres. Keep it in step with scenes/aggregation.ron.
// usage: enki_aggregation SEED SECONDS...
// Prints one JSON line: the share of robots in the largest cluster at each of those times, and the time spent stepping.
#include <enki/PhysicalEngine.h>
#include <enki/robots/DifferentialWheeled.h>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr size_t ROBOTS = 40;
constexpr double ARENA_WIDTH = 420, ARENA_DEPTH = 280, START_SIDE = 220, START_GAP = 0.1;
constexpr double RADIUS = 3.7, HEIGHT = 4.7, TRACK = 5.1, MASS_G = 152, EYE_AHEAD = 4.0;
constexpr double TOP_SPEED = 59.6 / 60 * M_PI * 4.1;
constexpr double STEP_S = 0.02;
constexpr long STEPS_PER_DECISION = 5;

// Enki's own EPuck would also simulate infrared sensors that this rule never reads.
struct Epuck : Enki::DifferentialWheeled {
  Epuck() : DifferentialWheeled(TRACK, TOP_SPEED, 0.0) { setCylindric(RADIUS, HEIGHT, MASS_G); }
};
using Swarm = std::vector<Epuck *>;

static bool sees_a_robot(const Epuck &own, const Swarm &swarm) {
  const Enki::Vector facing(std::cos(own.angle), std::sin(own.angle));
  const Enki::Point eye = own.pos + facing * EYE_AHEAD;
  return std::any_of(swarm.begin(), swarm.end(), [&](const Epuck *other) {
    const Enki::Vector to = other->pos - eye;
    return other != &own && to * facing > 0 && std::abs(facing.cross(to)) < RADIUS;
  });
}

static void decide(const Swarm &swarm) {
  for (auto *robot : swarm) {
    robot->leftSpeed = (sees_a_robot(*robot, swarm) ? 1.0 : -0.7) * TOP_SPEED;
    robot->rightSpeed = -TOP_SPEED;
  }
}

// The world owns the robots.
static Swarm scatter(Enki::World &world, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<> offset(-START_SIDE / 2, START_SIDE / 2), heading(0, 2 * M_PI);
  Swarm swarm;
  while (swarm.size() < ROBOTS) {
    const Enki::Point at{ARENA_WIDTH / 2 + offset(random), ARENA_DEPTH / 2 + offset(random)};
    const auto is_in_the_way = [&](const Epuck *other) { return (other->pos - at).norm() < 2 * RADIUS + START_GAP; };
    if (std::any_of(swarm.begin(), swarm.end(), is_in_the_way)) continue;
    auto *robot = new Epuck;
    robot->pos = at;
    robot->angle = heading(random);
    world.addObject(robot);
    swarm.push_back(robot);
  }
  return swarm;
}

// The share in the largest chain whose neighbours' centres are at most two body lengths apart.
static double largest_cluster(Swarm rest) {
  size_t largest = 0;
  while (!rest.empty()) {
    Swarm chain{rest.back()};
    rest.pop_back();
    for (size_t i = 0; i < chain.size(); i++) {
      const auto is_far = [&](const Epuck *other) { return (other->pos - chain[i]->pos).norm() > 4 * RADIUS; };
      const auto neighbours = std::partition(rest.begin(), rest.end(), is_far);
      chain.insert(chain.end(), neighbours, rest.end());
      rest.erase(neighbours, rest.end());
    }
    largest = std::max(largest, chain.size());
  }
  return double(largest) / ROBOTS;
}

int main(int argc, char **argv) {
  if (argc < 3) return std::fprintf(stderr, "usage: enki_aggregation SEED SECONDS...\n"), 2;
  Enki::World world(ARENA_WIDTH, ARENA_DEPTH);
  const Swarm swarm = scatter(world, std::atoi(argv[1]));

  std::chrono::duration<double> wall{0};
  long step = 0;
  std::printf("{\"largest_cluster\": [");
  for (int i = 2; i < argc; i++) {
    const long last_step = std::lround(std::atof(argv[i]) / STEP_S);
    const auto start = std::chrono::steady_clock::now();
    for (; step < last_step; step++) {
      if (step % STEPS_PER_DECISION == 0) decide(swarm);
      world.step(STEP_S);
    }
    wall += std::chrono::steady_clock::now() - start;
    std::printf("%s%.3f", i > 2 ? ", " : "", largest_cluster(swarm));
  }
  std::printf("], \"wall_s\": %.4f}\n", wall.count());
}
