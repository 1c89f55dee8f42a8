// Context: all that a creature or its action can ask and do during one think.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <wits/action/detail/dealings.hpp>
#include <wits/perception/percepts.hpp>

namespace wits {

/// How to move. Speeds are in metres a second.
struct Move {
  float speed = 1;        ///< The most that the body should go.
  bool arrive = true;     ///< Come to rest there. If false, pass through at speed.
  bool pathfind = false;  ///< Ask the engine to go round obstacles.
};

/// A creature's place in its leader's formation, as of now.
struct Station {
  Point place;    ///< Where the ground allows: in a lane, the formation closes up.
  Vec3 offset;    ///< From the formation's centre, as on open ground.
  Vec3 facing;    ///< Of the formation.
  Vec3 velocity;  ///< Of the place.
};

/// All that a creature or its action can ask and do during one think. The const members ask, and
/// the others act. Do not keep a Context past the think.
class Context : detail::ThinkState {
 public:
  /// The library makes these. To get one in a test, see `Solo::with_context`.
  explicit Context(const detail::ThinkState& thinking) : ThinkState(thinking) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // Itself

  /// The creature's body.
  EntityId id() const { return slot->id; }
  /// Where the body is in this tick.
  Point position() const { return body->position; }
  /// The way that the body faces: of length one, or zero if the engine gave no direction.
  Vec3 facing() const { return body->facing; }
  /// The body's, in metres a second.
  Vec3 velocity() const { return frame->view->pose(id()).velocity; }
  /// Where the creature was spawned, unless `AIPlayer::set_home` has moved that.
  Point home() const { return mind->home; }

  /// The present tick, and the length of one.
  const Clock& clock() const { return frame->clock; }
  /// The time since this creature's last think, or zero if it has been dormant since.
  float elapsed_seconds() const {
    return static_cast<float>(waking ? 0 : elapsed) * clock().tick_seconds;
  }
  /// How long it has just been dormant for, or zero. Add it to what builds up even in sleep.
  float dormant_seconds() const {
    return static_cast<float>(waking ? elapsed : 0) * clock().tick_seconds;
  }
  /// The time since the running action was entered.
  float action_seconds() const { return clock().seconds_since(run->entered); }
  /// How long ago a sighting was made.
  float age_seconds(const Sighting& sighting) const { return clock().seconds_since(sighting.time); }

  /// This creature's own numbers for this tick.
  Random& random() const {
    if (!turn.seeded) dice = Random(frame->seed, id().value(), clock().now);
    turn.seeded = true;
    return dice;
  }

  // The world, whatever its senses

  /// The adapter that the creature thinks in, for the game's own data. Naming any other type, even
  /// a base of it, is misuse, and aborts even if the assert hook returns.
  template <class Game>
  const Game& world() const {
    return frame->view->world<Game>();
  }

  /// Where a body is now, or nothing if it is gone.
  std::optional<Sighting> locate(EntityId other) const {
    const detail::Pose pose = frame->view->pose(other);
    if (!pose.present) return {};
    const Point at = pose.body.position;
    return Sighting{other, at, pose.velocity, distance(at, position()), clock().now};
  }
  /// The kinds of a body, or none if it is gone.
  Kinds kinds(EntityId other) const { return frame->view->kinds(other); }

  /// The teams that it is now hostile to: `seen.nearest(self.enemies())`.
  Kinds enemies() const { return frame->ledger->hostility.enemies_of(kinds(id())); }
  /// Whether the other body is of a team in `enemies()`.
  bool is_enemy(EntityId other) const { return static_cast<bool>(kinds(other) & enemies()); }
  /// Whether both are in teams, and it is not hostile to the other. One in no team is fair game.
  bool at_peace_with(EntityId other) const {
    const detail::Hostility& table = frame->ledger->hostility;
    return table.teams && table.at_peace(kinds(id()), kinds(other));
  }

  /// Whether the adapter's `line_clear` holds from the creature's body to there.
  bool line_of_sight(Point to) const { return frame->view->line_clear(position(), to); }
  /// Whether the adapter's `line_clear` holds between any two places.
  bool line_of_sight(Point from, Point to) const { return frame->view->line_clear(from, to); }
  /// Whether this body, at its width, can walk straight there. Other bodies do not count. If the
  /// adapter has no `walk_clear`, whatever can be seen can be walked.
  bool can_walk(Point to) const { return can_walk(position(), to); }
  /// Whether this body could walk straight between any two places.
  bool can_walk(Point from, Point to) const { return frame->view->walk_clear(id(), from, to); }

  /// The nearest other body of these kinds within `radius`, even behind a wall.
  std::optional<Sighting> closest(Kinds kinds, float radius) const {
    return locate(frame->view->closest(position(), kinds, radius, id()));
  }

  /// The nearest of the bodies given to `AISystem::add_player`, however far off.
  std::optional<Sighting> closest_player() const {
    if (frame->players == nullptr) return {};
    const detail::IndexedBody* const player = frame->players->closest(position()).player;
    return player != nullptr ? locate(player->id) : std::nullopt;
  }

  /// Whether `watcher`, with these senses, has this creature in range, in its cone and in the
  /// clear.
  bool can_see_me(EntityId watcher, const Senses& its_senses) const {
    const detail::Pose pose = frame->view->pose(watcher);
    if (!pose.present || watcher == id()) return false;
    const detail::Acuity acuity(its_senses);
    const Vec3 offset = position() - pose.body.position;
    const float squared = length_squared(offset);
    return acuity.in_range(squared) && acuity.in_cone(pose.body.facing, offset, squared) &&
           frame->view->line_clear(pose.body.position, position());
  }

  /// Writes the points of a path to `to`. Searches at once, outside any budget; just to get there,
  /// move with `pathfind`. If the adapter has no `find_path`, only a straight line is found.
  PathResult find_path(Point to, std::span<Point> path) const {
    return frame->view->find_path(position(), to, path);
  }

  // Looking again, with its senses

  /// The body, if its senses and its veto let it be perceived now, however many are nearer.
  std::optional<Sighting> perceive(EntityId other) const {
    return frame->view->perceive(id(), *body, eyes(creature), clock().now, other);
  }
  /// The nearest 64 or fewer bodies of these kinds that its senses reach, whatever its quotas. It
  /// costs a search.
  Sightings perceive_all(Kinds kinds) const {
    return frame->view->perceive_all(id(), *body, eyes(creature), clock().now, kinds);
  }

  /// Whether a place is in sight range, in its cone and in the clear. If not, a body that it has
  /// just perceived there was only heard.
  bool sees(const Sighting& sighting) const {
    const detail::Acuity acuity(eyes(creature).senses);
    const Vec3 offset = sighting.position - position();
    const float squared = length_squared(offset);
    return acuity.in_range(squared) && acuity.in_cone(facing(), offset, squared) &&
           line_of_sight(sighting.position);
  }

  // Notes, which outlast the action that wrote them

  /// What `note` keeps. Topics that begin with "wits." are the library's.
  ///
  ///     Name topic;        // What it is about.
  ///     EntityId subject;  // Notes of one topic with different subjects are kept side by side.
  ///     Point place;       // For the action's own use, as is `value`.
  ///     float value;
  ///     bool by_place;     // Notes with different places are kept side by side too.
  ///     Tick until;        // The first tick on which it is gone. `note` sets this.
  using Note = detail::Note;

  /// Keeps a note for `seconds`, in place of one with the same topic and subject. Zero only erases.
  /// It takes effect after this think.
  void note(Note what, float seconds) {
    const Tick now = clock().now;
    what.until = now + detail::lesser(clock().ticks(seconds), ~now);
    send(detail::NoteLetter{what, now});
  }
  /// A range of its notes, of which it keeps 64 at most.
  WITS_DETAIL_INLINE detail::LiveNotes notes() const {
    return frame->ledger->notes.of(sender, clock().now);
  }

  /// Notes that a body or a place is not worth going to. Such a body is perceived only while no
  /// other of its kind is, so that `seen.nearest` gives the next best. This ends early if the body
  /// moves 3 m, or a straight walk to it opens.
  void pass_over(const Sighting& goal, float seconds) {
    note({detail::passed_over_topic, goal.id, goal.position, can_walk(goal.position) ? 0.0F : 1.0F,
          !goal.id},
         seconds);
  }
  /// Whether a `pass_over` of this body or place still holds.
  bool passes_over(const Sighting& goal) const {
    for (const Note& one : notes()) {
      if (one.subject == goal.id && one.topic == detail::passed_over_topic &&
          distance(one.place, goal.position) <= (goal.id ? 3.0F : 0.0F)) {
        return one.value == 0 || !can_walk(goal.position);
      }
    }
    return false;
  }

  // Intents

  /// Asks the engine to move the body. The move holds until another, a stop, or a change of action.
  /// Repeating it sends nothing and keeps the engine's answer, unless the body has been pushed away
  /// since it arrived. A destination at NaN or out of the world is a stop.
  WITS_DETAIL_INLINE void move_to(Point destination, Move how = {}) {
    using detail::Slot;
    if (!detail::in_world(destination)) [[unlikely]] {
      stop();
      return;
    }
    const unsigned manner = (how.arrive ? Slot::arrive : 0U) | (how.pathfind ? Slot::pathfind : 0U);
    const float speed = detail::clamp(how.speed, 0.0F, detail::world_limit);
    if (destination == slot->destination && speed == slot->speed &&
        slot->status != MoveStatus::idle &&
        manner == (slot->flags & (Slot::arrive | Slot::pathfind)) &&
        (slot->status != MoveStatus::arrived || length_squared(destination - position()) <= 1)) {
      return;
    }
    detail::assign(slot->destination, destination);
    slot->speed = speed;
    slot->status = MoveStatus::moving;
    ++slot->ticket;
    slot->unset(Slot::arrive | Slot::pathfind);
    slot->set(manner | Slot::move_changed);
  }

  /// Ends the move, if there is one. The engine is sent Stop.
  WITS_DETAIL_INLINE void stop() {
    slot->set(slot->status != MoveStatus::idle ? detail::Slot::move_changed : 0U);
    slot->status = MoveStatus::idle;
  }

  /// The engine's latest answer to this action's last move.
  MoveStatus move_status() const { return slot->status; }
  /// Whether the engine says that the body is in a jump, a ladder or a door. Its pace then says
  /// nothing of how the move is going, and a new move or a stop waits until it is across.
  bool in_link() const { return frame->ledger->control(sender).in_link; }
  /// Where the last move leads. Meaningless while the status is `idle`.
  Point destination() const { return slot->destination; }

  /// Sends Aim: the body faces this point until `clear_aim`. With layers, only the second can aim.
  void aim(Point at) {
    if (layers != nullptr && !layers->may_aim()) return;
    turn.wrote_aim = true;
    send(Aim<Vec3>{at});
  }
  /// Sends ClearAim, so that the body faces the way it goes.
  WITS_DETAIL_INLINE void clear_aim() {
    if (layers != nullptr && !layers->may_aim()) return;
    turn.wrote_aim ? send(ClearAim{}) : slot->set(detail::Slot::aim_cleared);
  }
  /// Sends Fire at the sighting's position and body. The rate of fire is up to the action.
  void fire(const Sighting& at) { send(Fire<Vec3>{at.position, at.id}); }

  /// Sends Eat, a Noise, or one of the game's own intents. They arrive in order, after the move.
  template <class Intent>
  void send(const Intent& intent) {
    writer->write(sender, intent);
  }

  /// Tells another creature an event, as `AISystem::tell` does, at the commit.
  template <class Event>
  void tell(EntityId other, const Event& event) {
    send(detail::Mail{other, detail::Event::of(event)});
  }

  // Requests to the engine

  /// Sends the engine a `Request<T>`. It is abandoned when the action exits. One that the adapter
  /// does not list is misuse and is refused, as is any while 16 are pending.
  template <class T>
  detail::RequestId request(const T& what) {
    if (!frame->view->takes(detail::type_id<detail::Request<T>>)) {
      detail::report_unhandled(name_of<T>, "request", "Request<T>");
      return detail::refused_at_once;
    }
    const detail::RequestId ticket = detail::open_request(*this, name_of<T>);
    if (ticket != detail::refused_at_once) send(detail::Request<T>{what, ticket});
    return ticket;
  }
  /// How a request stands. For a default ticket it is `lost`, so one test covers "not asked yet"
  /// too.
  detail::Reply reply(detail::RequestId ticket) const { return detail::reply_to(*this, ticket); }
  /// If it has not been answered, the engine is told, and a later answer is dropped.
  void abandon(detail::RequestId ticket) { send(detail::Abandoned{ticket}); }

  // Sharing, and the command tree

  /// Keeps anything from pre-empting the running action for this long, as an animation needs. The
  /// action still ends if it finishes or loses a key, or the creature is interrupted, goes dormant,
  /// dies or is removed.
  void hold(float seconds) {
    run->held_ticks =
        static_cast<std::uint16_t>(detail::lesser<Tick>(clock().ticks(seconds), 0xFFFF));
  }

  /// Asks to be one of at most `limit` holders of a target or a cover spot, which may be any id.
  /// A creature holds one such claim, until it is granted another or its action exits.
  ClaimStatus claim(EntityId target_or_spot, std::uint32_t limit = 1) {
    return detail::ask_for(*this, {.holder = id(), .target = target_or_spot, .limit = limit});
  }

  /// The terms of `Context::reserve`.
  struct Reservation {
    std::uint32_t limit = 1;  ///< How many may hold it at once.
    /// How long it outlasts the action, for the next step of a job to reserve it again.
    float keep_seconds = 0;
    /// While it is `taken`, stay in line until the action exits. A freed place goes to the first.
    bool wait = false;
    /// Such as "cover". Getting it, or a place in line, gives up any other in the same role.
    Name role{};
    bool occupies = false;  ///< It is in use now, as `AISystem::slot_state` will say.
  };

  /// As `claim`, but a creature may hold any number. One also ends when its target, having been a
  /// living body, is gone; so the adapter's `alive` must refuse an id that is no body's.
  ClaimStatus reserve(EntityId what) { return reserve(what, {1, 0, false}); }
  /// Reserves on other terms than the default ones.
  ClaimStatus reserve(EntityId what, const Reservation& terms) {
    return detail::ask_for(*this, {.holder = id(),
                                   .target = what,
                                   .tenure = detail::Tenure::reservation,
                                   .waiting = terms.wait,
                                   .occupies = terms.occupies,
                                   .limit = terms.limit,
                                   .keep_ticks = clock().ticks(terms.keep_seconds),
                                   .since = clock().now,
                                   .role = terms.role});
  }

  /// Gives up a claim, a reservation or a place in line.
  void release(EntityId what) { detail::release(*this, what); }

  /// Whether the creature has been granted a claim or a reservation of this.
  bool holds_claim(EntityId what) const {
    const detail::Claim* const own = frame->ledger->claims.find(id(), what);
    return own != nullptr && !own->waiting && !detail::is_given_up(*this, *own);
  }
  /// Whether it holds it, or fewer than `limit` others do.
  bool is_free(EntityId what, std::uint32_t limit = 1) const {
    return frame->ledger->claims.status(id(), what, limit) != ClaimStatus::taken;
  }

  /// A smart object's slot. Null if it is disabled or gone.
  const detail::ObjectSlot* find_slot(EntityId id) const {
    return frame->ledger->slots.usable(id,
                                       [&](EntityId object) { return frame->view->alive(object); });
  }

  /// The target of the order or instinct being run, or null.
  const Sighting* target() const { return ThinkState::target; }
  /// Who asked for the running action.
  Source source() const { return node != nullptr ? ThinkState::source : Source::choice; }
  /// In `enter`: whether an interrupted order is going on, with the State that it had.
  bool resuming() const { return ThinkState::resuming; }

  /// Its place in its parent's formation, or nothing if there is no formation.
  std::optional<Station> station() const {
    if (posting == nullptr || !posting->assigned) return {};
    const detail::SlotFit fit(*posting, *frame->view, id(), position());
    const detail::SlotFit::Spot spot = fit.spot();
    return Station{spot.place, fit.offset(), fit.facing(), spot.velocity};
  }

  /// Tells its own commander and its parent that something has happened. Outside a tree, nobody.
  void report(Name topic, const std::optional<Sighting>& subject = {}) {
    send(detail::ReportLetter{topic, Change::happened, subject});
  }

  /// Moves its node under `parent` at the commit. With no node, it leaves its parent.
  void join(NodeId parent) { send(detail::JoinLetter{parent}); }

 private:
  friend struct detail::Facade;
  using Core = detail::ThinkState;
};

}  // namespace wits
