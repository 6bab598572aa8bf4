// What saving does to the files around it, and when it is stopped.
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <random>
#include <swath/save/database.hpp>
#include <thread>

#include "game.hpp"

namespace save_test {
namespace {

class Files : public InFolder {
 protected:
  void run_sql(const char* sql) const {
    swath::core::Database database(path, swath::core::Database::Access::write);
    database.execute(sql);
    ASSERT_TRUE(succeeds(database.result()));
  }

  void expect_left_alone(std::string_view cause) {
    const std::string before = contents_of(path);
    EXPECT_TRUE(fails_with(cause, save(second)));
    EXPECT_EQ(contents_of(path), before);
    EXPECT_EQ(file_count(), 1);
  }

  void expect_not_loaded(std::string_view cause) {
    const std::uint64_t before = second.hash();
    EXPECT_TRUE(fails_with(cause, load(second)));
    EXPECT_EQ(second.hash(), before);
  }

  const launch::World first = played();
  launch::World second = played(60);
};

TEST_F(Files, AProcessKilledWhileSavingLeavesTheOldWorldOrTheNew) {
  // A world always gives the same bytes, which are quicker to compare than to load.
  std::vector<std::string> whole_files;
  std::chrono::nanoseconds one_save = std::chrono::milliseconds(10);
  for (const launch::World* world : {&first, &std::as_const(second)}) {
    const auto start = std::chrono::steady_clock::now();
    ASSERT_TRUE(succeeds(save(*world)));
    one_save = std::min(one_save, std::chrono::steady_clock::now() - start);
    ASSERT_EQ(saved_hash(), world->hash());
    whole_files.push_back(contents_of(path));
  }
  std::mt19937 random(1);
  int interrupted = 0;
  for (int round = 0; round < 200; ++round) {
    std::array<int, 2> ready{};
    ASSERT_EQ(pipe(ready.data()), 0);
    const pid_t child = fork();
    ASSERT_NE(child, -1);
    if (child == 0) {
      close(ready[1]);
      while (save(second) && save(first)) continue;
      std::_Exit(1);
    }
    close(ready[1]);
    char nothing = 0;
    EXPECT_EQ(read(ready[0], &nothing, 1), 0);
    close(ready[0]);
    std::this_thread::sleep_for(one_save * (random() % 300) / 100);
    kill(child, SIGKILL);
    int status = 0;
    ASSERT_TRUE(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    ASSERT_EQ(std::ranges::count(whole_files, contents_of(path)), 1);
    ASSERT_LE(file_count(), 2);
    interrupted += file_count() == 2 ? 1 : 0;
  }
  EXPECT_GT(interrupted, 0);
  ASSERT_TRUE(succeeds(save(first)));
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, SaversOfOneFileTakeTurns) {
  const auto save_often = [&](const launch::World& world) {
    for (int round = 0; round < 10; ++round) EXPECT_TRUE(succeeds(save(world)));
  };
  std::thread other(save_often, std::cref(first));
  save_often(second);
  other.join();
  EXPECT_TRUE(saved_hash() == first.hash() || saved_hash() == second.hash());
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, RunningOutOfRoomLeavesTheLastSave) {
  ASSERT_TRUE(succeeds(save(first)));
  rlimit unlimited{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &unlimited), 0);
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  for (const rlim_t room : {rlim_t{0}, rlim_t{10'000}, rlim_t{fs::file_size(path) - 1}}) {
    const rlimit limit{room, unlimited.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
    const swath::Result result = save(second);
    setrlimit(RLIMIT_FSIZE, &unlimited);
    EXPECT_TRUE(fails_with("File too large", result));
    EXPECT_EQ(saved_hash(), first.hash());
    EXPECT_EQ(file_count(), 1);
  }
  std::signal(SIGXFSZ, handler);
}

TEST_F(Files, AMissingFileOrFolderIsNamed) {
  expect_not_loaded("slot.save': No such file");
  path = folder / "nowhere" / "slot.save";
  EXPECT_TRUE(fails_with("its folder does not exist", save(first)));
  EXPECT_EQ(file_count(), 0);
}

TEST_F(Files, AReadOnlySaveLoadsAndIsNotReplaced) {
  ASSERT_TRUE(succeeds(save(first)));
  fs::permissions(path, fs::perms::owner_read);
  expect_left_alone("it is read-only");
  EXPECT_EQ(saved_hash(), first.hash());
}

TEST_F(Files, WhatIsNotASaveIsNeitherLoadedNorReplaced) {
  write_file(path, "Dear diary");
  expect_left_alone("it is not a save");
  expect_not_loaded("it is not a save");
  write_file(path, "");
  expect_not_loaded("it is empty");
  run_sql("CREATE TABLE blobs(number, data)");
  expect_left_alone("it is not a save");
  expect_not_loaded("it is not a save");
}

TEST_F(Files, NorIsAFolderOrAPipe) {
  fs::create_directory(path);
  EXPECT_TRUE(fails_with("it is a folder", save(first)));
  expect_not_loaded("directory");
  fs::remove(path);
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  EXPECT_TRUE(fails_with("not a regular file", save(first)));
  expect_not_loaded("not a save");
  EXPECT_TRUE(fs::is_fifo(path));
}

TEST_F(Files, NorIsANewerFormat) {
  ASSERT_TRUE(succeeds(save(first)));
  run_sql("PRAGMA user_version = 2");
  expect_left_alone("newer format 2");
  expect_not_loaded("newer format 2");
}

TEST_F(Files, AnEmptyFileAndADamagedSaveAreReplaced) {
  write_file(path, "");
  ASSERT_TRUE(succeeds(save(first)));
  fs::resize_file(path, 1000);
  ASSERT_TRUE(succeeds(save(second)));
  EXPECT_EQ(saved_hash(), second.hash());
}

TEST_F(Files, LinksAndPermissionsSurvive) {
  const fs::perms chosen = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::create_directory(folder / "cloud");
  fs::create_symlink("cloud/real.save", path);
  ASSERT_TRUE(succeeds(save(first)));
  fs::permissions(path, chosen);
  ASSERT_TRUE(succeeds(save(second)));
  EXPECT_TRUE(fs::is_symlink(path));
  path = folder / "cloud/real.save";
  EXPECT_EQ(fs::status(path).permissions(), chosen);
  EXPECT_EQ(saved_hash(), second.hash());

  fs::create_symlink("loop", path = folder / "loop");
  EXPECT_TRUE(fails_with("symbolic links", save(first)));
}

TEST_F(Files, ANameIsOnlyAName) {
  const fs::path start = fs::current_path();
  fs::current_path(folder);
  const std::vector<std::string> names{":memory:", "file:a?mode=memory", "żółw '1'", std::string(255, 'n')};
  for (const std::string& name : names) {
    path = name;
    EXPECT_TRUE(succeeds(save(first)));
    EXPECT_TRUE(fs::exists(folder / name));
    EXPECT_EQ(saved_hash(), first.hash());
  }
  fs::current_path(start);
}

TEST_F(Files, ASaveThatWasOpenedWithOtherToolsStillLoads) {
  ASSERT_TRUE(succeeds(save(first)));
  run_sql("CREATE TABLE thumbnail(png); PRAGMA page_size = 65536; VACUUM");
  EXPECT_EQ(saved_hash(), first.hash());
}

}  // namespace
}  // namespace save_test
