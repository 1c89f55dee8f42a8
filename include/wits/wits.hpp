// All of the core and every bundled action. Opt-in folders, such as sim/, are included by name.
#pragma once

#include <wits/action/behavior.hpp>
#include <wits/actions/attack.hpp>
#include <wits/actions/boids.hpp>
#include <wits/actions/chase.hpp>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/flock_with_friends.hpp>
#include <wits/actions/follow_leader.hpp>
#include <wits/actions/forage.hpp>
#include <wits/actions/go_to.hpp>
#include <wits/actions/goto_food.hpp>
#include <wits/actions/keep_formation.hpp>
#include <wits/actions/patrol.hpp>
#include <wits/actions/play.hpp>
#include <wits/actions/random_walk.hpp>
#include <wits/actions/return_home.hpp>
#include <wits/actions/search_last_seen.hpp>
#include <wits/actions/sequence.hpp>
#include <wits/actions/wait.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/agent/solo.hpp>
#include <wits/perception/awareness.hpp>
#include <wits/system/ai_system.hpp>
#include <wits/tree/behavior_state_machine.hpp>
#include <wits/tree/formation.hpp>
