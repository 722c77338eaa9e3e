#include "fusion/core/geometry.hpp"
