// All of wits.hpp, and the names through which a game and its creatures talk. They are apart
// because a game may well have a Request or a Track of its own.
#pragma once

#include <wits/actions/ask.hpp>
#include <wits/agent/events.hpp>
#include <wits/agent/utility.hpp>
#include <wits/blackboard/tracks.hpp>
#include <wits/wits.hpp>
