#include "sim/robot/chassis.hpp"

#include <box2d/box2d.h>

#include "sim/robot/foremost_pieces.hpp"

namespace fuseloop {
namespace {

constexpr int kVelocityIterations = 8;
constexpr int kPositionIterations = 3;
constexpr float kContactFriction = 1;
/// Box2D pairs up all fixtures that overlap, even those of one body.
constexpr std::size_t kMostFixtures = 500;

b2Vec2 to_box2d(Vec2 vector) {
  return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}
Vec2 from_box2d(b2Vec2 vector) {
  return {static_cast<double>(vector.x), static_cast<double>(vector.y)};
}

void attach(b2Body& body, const b2Shape& shape, float density) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = density;
  fixture.friction = kContactFriction;
  body.CreateFixture(&fixture);
}

b2Body* create_car(b2World& world, const Box& footprint) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.allowSleep = false;
  b2Body* car = world.CreateBody(&definition);

  // Box2D wraps a polygon in a skin. This one is cut smaller by as much, and the obstacles get
  // none, so that contact begins when the true outlines meet.
  b2PolygonShape shape;
  const b2Vec2 half = to_box2d(0.5 * footprint.size());
  shape.SetAsBox(half.x - shape.m_radius, half.y - shape.m_radius, to_box2d(footprint.centre()), 0);
  attach(*car, shape, 1);
  return car;
}

/// The ends of a long edge are cut off at `reach` either side of the car, to keep floats precise.
void attach_piece(b2Body& body, const Piece& piece, double reach) {
  if (piece.is_disc()) {
    b2CircleShape disc;
    disc.m_p = to_box2d(piece.from);
    disc.m_radius = static_cast<float>(piece.radius);
    attach(body, disc, 0);
    return;
  }
  const Vec2 along = piece.to - piece.from;
  const double length = norm(along);
  if (length < 1e-5) {
    return;  // Box2D could find no normal for it.
  }
  const double nearest = nearest_share(piece.from, piece.to, {});
  b2EdgeShape edge;
  edge.SetTwoSided(to_box2d(piece.from + std::max(nearest - reach / length, 0.0) * along),
                   to_box2d(piece.from + std::min(nearest + reach / length, 1.0) * along));
  edge.m_radius = 0;
  attach(body, edge, 0);
}

}  // namespace

Chassis::Chassis(const Box& footprint, const World& world, const Contacts& contacts)
    : footprint_(footprint),
      world_(world),
      contacts_(contacts),
      box2d_(std::make_unique<b2World>(b2Vec2_zero)),
      car_(create_car(*box2d_, footprint)) {
  box2d_->SetAutoClearForces(false);
}

Chassis::~Chassis() = default;

void Chassis::place(const Pose& pose, Time now, double reach) {
  for (const Neighbour& old : neighbours_) {
    box2d_->DestroyBody(old.body);
  }
  neighbours_.clear();
  anchor_ = pose;
  world_from_anchor_ = Transform(pose);
  car_->SetTransform(b2Vec2_zero, 0);

  std::vector<NearbyPiece> nearby;
  world_.search(world_from_anchor_, footprint_, now, reach,
                [&](std::uint32_t world_body, const Piece& piece, double gap) {
                  if (!contacts_.passes_through({world_body, piece.solid})) {
                    nearby.push_back({world_body, piece, gap});
                  }
                });
  crowded_reach_.reset();
  if (nearby.size() > kMostFixtures) {
    crowded_reach_ = reach;
    nearby = foremost_pieces(nearby, footprint_);
  }
  const double edge_reach = reach + 2 * norm(footprint_.size());
  for (const NearbyPiece& each : nearby) {
    attach_piece(neighbour(each.body, now), each.piece, edge_reach);
  }
}

b2Body& Chassis::neighbour(std::uint32_t world_body, Time now) {
  if (neighbours_.empty() || neighbours_.back().world_body != world_body) {
    const TimedPath& path = world_.bodies()[world_body].path;
    b2BodyDef definition;
    definition.type = path.moves() ? b2_kinematicBody : b2_staticBody;
    definition.allowSleep = false;
    neighbours_.push_back(
        {world_body, box2d_->CreateBody(&definition), between(path.at(to_seconds(now)), anchor_)});
  }
  return *neighbours_.back().body;
}

void Chassis::steer_neighbours(double seconds, Time now) {
  for (const auto& [world_body, body, body_from_copy] : neighbours_) {
    if (body->GetType() == b2_kinematicBody) {
      const Pose world_from_body = world_.bodies()[world_body].path.at(to_seconds(now));
      const Pose goal = between(anchor_, world_from_body * body_from_copy);
      const double turn = wrap_angle(goal.heading - static_cast<double>(body->GetAngle()));
      body->SetLinearVelocity(
          to_box2d(1 / seconds * (goal.position - from_box2d(body->GetPosition()))));
      body->SetAngularVelocity(static_cast<float>(turn / seconds));
    }
  }
}

Chassis::Step Chassis::roll(double speed, double yaw_rate, double seconds, Time now) {
  if (crowded_reach_) {
    place(pose(), now - to_time(seconds), *crowded_reach_);
  }
  steer_neighbours(seconds, now);

  // Box2D moves the centre of mass in a straight line, so it is aimed along the chord of its arc.
  const double half_turn = yaw_rate * seconds / 2;
  const Vec2 half_turned = half_turn == 0 ? Vec2{1, 0} : direction(half_turn);
  const double chord_share = half_turn == 0 ? 1 : half_turned.y / half_turn;
  const Vec2 forward = rotate(from_box2d(car_->GetTransform().q.GetXAxis()), half_turned);
  const b2Vec2 velocity =
      to_box2d(chord_share * rotate({speed, yaw_rate * footprint_.centre().x}, forward));
  car_->SetLinearVelocity(velocity);
  car_->SetAngularVelocity(static_cast<float>(yaw_rate));

  const b2Vec2 position = car_->GetPosition();
  const float angle = car_->GetAngle();
  box2d_->Step(static_cast<float>(seconds), kVelocityIterations, kPositionIterations);

  const bool deflected = car_->GetLinearVelocity() != velocity;
  return {.speed = deflected ? dot(from_box2d(car_->GetLinearVelocity()), forward) : speed,
          .distance = norm(from_box2d(car_->GetPosition() - position)),
          .turn = static_cast<double>(car_->GetAngle() - angle),
          .deflected = deflected};
}

Pose Chassis::pose() const {
  return {world_from_anchor_ * from_box2d(car_->GetPosition()),
          wrap_angle(anchor_.heading + static_cast<double>(car_->GetAngle()))};
}

}  // namespace fuseloop
