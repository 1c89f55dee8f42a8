// Two minds for the alpha. They give the same four orders, and hear the same reports.
#pragma once

#include <wits/learn/neural_commander.hpp>
#include <wits/tree/behavior_state_machine.hpp>
#include "pack/animals.hpp"

namespace pack {

inline const Order search{WanderSimple{.radius = 14, .speed = wolf_trot}};
inline const Order encircle{Encircle{}};
inline const Order strike{Strike{}};
inline const Order rest{Rest{}};

/// Encircle takes only a bearing from it, and the centre keeps that from turning with the alpha.
/// Every state holds it, because a wolf is still encircling while its next order is on the way.
constexpr Formation ring{.shape = Shape::ring, .centre = Point{}};

/// Four wolves in place leave no gap, so it does not wait for the fifth. A strike that has not
/// told within about four seconds never will.
inline Result<BehaviorStateMachine> machine() {
  return BehaviorStateMachine::build({{"search", {{search}}, ring},
                                      {"encircle", {{.order = encircle, .at_subject = true}}, ring},
                                      {"strike", {{.order = strike, .at_subject = true}}, ring},
                                      {"rest", {{rest}}, ring}},
                                     {{"search", "encircle", {.reported = "prey"}},
                                      {"encircle", "strike", {.reported = "ready", .at_least = 4}},
                                      {"encircle", "search", {.orders_over = true}},
                                      {"strike", "search", {.reported = "caught"}},
                                      {"strike", "rest", {.after_seconds = 4.2F}},
                                      {"strike", "rest", {.orders_over = true}},
                                      {"rest", "search", {.clear = "tired"}}});
}

/// It knows nothing until it is given weights.
inline Result<NeuralCommander> network() {
  return NeuralCommander::build(
      {.topics = {"prey", "ready", "close", "bolting", "flagging", "tired", "caught"},
       .roles = {{"search", search},
                 {"encircle", encircle, "prey"},
                 {"strike", strike, "prey"},
                 {"rest", rest}},
       .formation = ring});
}

}  // namespace pack
