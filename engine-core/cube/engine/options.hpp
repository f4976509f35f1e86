#pragma once

namespace sixfold::cube {

struct EngineOptions {};

}  // namespace sixfold::cube
