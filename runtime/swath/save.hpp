// Saves and scenes. Link swath::save.
#pragma once

#include "swath/save/scene/scene.hpp"
