// The speed baseline: the least that a Box2D simulator with a ray-fan sensor has to do.
// One car, 10 ms steps, 64 rays at 10 Hz, a trivial controller; no noise, fusion or metrics.
// Same world as ../workloads/wander.toml. Prints simulated seconds per wall second.
//
//   g++ -O2 -std=c++20 raycast_loop.cpp -lbox2d -o raycast_loop && ./raycast_loop 3600
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <random>

#include <box2d/box2d.h>

namespace {

constexpr float kStep = 0.01F;
constexpr float kRange = 10.0F;
constexpr int kRays = 64;

struct NearestHit : b2RayCastCallback {
  const b2Body* ignored = nullptr;
  float fraction = 1.0F;
  float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                      float at) override {
    return fixture->GetBody() == ignored ? -1.0F : fraction = at;
  }
};

void build_arena(b2World& world, int obstacles) {
  const b2BodyDef definition;
  b2Body* ground = world.CreateBody(&definition);
  const auto add_box = [ground](b2Vec2 centre, float half_x, float half_y) {
    b2PolygonShape shape;
    shape.SetAsBox(half_x, half_y, centre, 0);
    ground->CreateFixture(&shape, 0);
  };
  for (const float side : {-0.1F, 40.1F}) {
    add_box({20, side}, 20.2F, 0.1F);
    add_box({side, 20}, 0.1F, 20);
  }
  std::mt19937 random(1);
  std::uniform_real_distribution<float> place(1, 39);
  while (obstacles > 0) {
    const b2Vec2 centre{place(random), place(random)};
    if ((centre - b2Vec2{20, 20}).Length() > 2) {
      add_box(centre, 0.25F, 0.25F);
      --obstacles;
    }
  }
}

void apply_tyres(b2Body& car, float speed, b2Vec2 steering) {
  const float mass = car.GetMass();
  const float grip = 0.8F * mass * 9.81F / 4 * kStep;
  for (const b2Vec2 wheel : {b2Vec2{.2F, .17F}, {.2F, -.17F}, {-.2F, .17F}, {-.2F, -.17F}}) {
    const bool front = wheel.x > 0;
    const b2Vec2 point = car.GetWorldPoint(wheel);
    const b2Vec2 along = car.GetWorldVector(front ? steering : b2Vec2{1, 0});
    const b2Vec2 across = along.Skew();
    const b2Vec2 velocity = car.GetLinearVelocityFromWorldPoint(point);
    const float arm = b2Cross(point - car.GetWorldCenter(), across);
    const float slip = b2Dot(velocity, across) / (1 / mass + arm * arm / car.GetInertia());
    const float drive = front ? 0 : (speed - b2Dot(velocity, along)) * mass * 5 * kStep;
    car.ApplyLinearImpulse(
        b2Clamp(-slip, -grip, grip) * across + b2Clamp(drive, -grip, grip) * along, point, true);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const int seconds = argc > 1 ? std::atoi(argv[1]) : 3600;

  b2World world({0, 0});
  build_arena(world, 100);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = {20, 20};
  definition.allowSleep = false;
  b2Body* car = world.CreateBody(&definition);
  b2PolygonShape chassis;
  chassis.SetAsBox(0.3F, 0.2F);
  car->CreateFixture(&chassis, 62.5F);

  std::array<b2Vec2, kRays> rays;
  for (int i = 0; i < kRays; ++i) {
    const b2Rot bearing(std::numbers::pi_v<float> * (static_cast<float>(i) / (kRays - 1) - 0.5F));
    rays[i] = kRange * bearing.GetXAxis();
  }

  NearestHit hit;
  hit.ignored = car;
  float speed = 1;
  float steering = 0;
  float driven = 0;
  int reversing = 0;
  const auto start = std::chrono::steady_clock::now();
  for (int tick = 0; tick < seconds * 10; ++tick) {
    const b2Vec2 before = car->GetPosition();
    const b2Vec2 wheels = b2Rot(steering).GetXAxis();
    for (int step = 0; step < 10; ++step) {
      apply_tyres(*car, speed, wheels);
      world.Step(kStep, 8, 3);
    }
    const float moved = (car->GetPosition() - before).Length();
    driven += moved;

    std::array<float, 8> sectors;
    sectors.fill(kRange);
    for (int i = 0; i < kRays; ++i) {
      hit.fraction = 1;
      world.RayCast(&hit, car->GetPosition(), car->GetWorldPoint(rays[i]));
      sectors[i / 8] = std::min(sectors[i / 8], kRange * hit.fraction);
    }
    const float right = std::min(sectors[2], sectors[3]);
    const float left = std::min(sectors[4], sectors[5]);
    const float away = left > right ? 0.6F : -0.6F;
    if (reversing > 0) {
      --reversing;
    } else if (std::min(left, right) < 0.5F || (speed > 0 && tick % 20 == 19 && moved < 0.005F)) {
      reversing = 10, speed = -1, steering = -away;
    } else {
      speed = 1, steering = std::min(left, right) < 2 ? away : 0;
    }
  }
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  std::printf("{\"real_time_factor\": %.0f, \"distance\": %.0f}\n", seconds / wall.count(), driven);
}
