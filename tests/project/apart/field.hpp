// A world whose tick is compiled by field.cpp.
#pragma once

#include <wits/system/ai_system.hpp>
#include "support/test_world.hpp"

struct Field : test::World {};

WITS_DECLARE_WORLD(Field);
