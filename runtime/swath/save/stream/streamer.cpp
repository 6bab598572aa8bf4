#include "swath/save/stream/planner.hpp"

namespace swath {

Streamer::Streamer(core::Engine& engine, const std::filesystem::path& scratch, const StreamOptions& options)
    : planner_(std::make_unique<core::stream::Planner>(engine, scratch, options)) {}

Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;
Streamer::~Streamer() = default;

Streamer::Report Streamer::update() { return {planner_->update()}; }
Streamer::Report Streamer::wait() { return {planner_->wait()}; }
Streamer::Report Streamer::fetch(Entity entity) { return {planner_->fetch(entity)}; }

}  // namespace swath
