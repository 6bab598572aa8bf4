#include "swath/save/stream/courier.hpp"

namespace swath::core::stream {

Courier::Courier(const SchemaInfo& schema, const std::filesystem::path& scratch)
    : schema_(schema), file_(scratch), thread_([this] { work(); }) {}

Courier::~Courier() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

std::shared_ptr<Trip> Courier::write(u64 number, Parcel parcel) {
  auto trip = std::make_shared<Trip>(Trip{.outbound = true, .parcel = std::move(parcel)});
  trip->job = post([this, number, trip] { trip->result = write_now(number, trip->parcel); });
  return trip;
}

std::shared_ptr<Trip> Courier::read(u64 number) {
  auto trip = std::make_shared<Trip>();
  trip->job = post([this, number, trip] { trip->result = read_now(number, trip->parcel); });
  return trip;
}

void Courier::erase(u64 number) {
  post([this, number] { file_.erase(number); });
}

void Courier::dispatch() {
  if (held_.empty()) return;
  {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(held_, std::back_inserter(jobs_));
  }
  held_.clear();
  changed_.notify_all();
}

void Courier::await(const Trip& trip) {
  if (trip.job + held_.size() > posted_) dispatch();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return finished_ >= trip.job; });
}

u64 Courier::post(std::function<void()> job) {
  held_.push_back(std::move(job));
  return ++posted_;
}

void Courier::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    std::exchange(job, nullptr)();
    lock.lock();
    ++finished_;
    changed_.notify_all();
  }
}

Result Courier::write_now(u64 number, const Parcel& parcel) {
  Writer out;
  out.fixed(number);
  parcel.write(out, schema_);
  ByteView blob;
  if (const Result result = compressor_.compress(out.bytes(), blob); !result) {
    return file_.failure("write", result.error().message);
  }
  return file_.write(number, out.bytes().size(), blob);
}

Result Courier::read_now(u64 number, Parcel& parcel) {
  if (Result result = file_.read(number, blob_); !result) return result;
  ByteView content;
  const Result decompressed = decompressor_.decompress(blob_, file_.content_size(number), content);
  Reader in(content);
  in.check(decompressed);
  if (in.require(in.fixed<u64>() == number, "a chunk is not where it was written")) parcel.read(in, schema_, decoder_);
  return in.ok() ? Result{} : file_.failure("read", in.result().error().message);
}

}  // namespace swath::core::stream
