#pragma once

#include "../../schema/frame/systems.hpp"
