#include <cstdlib>
#include <fstream>
#include <gtest/gtest.h>

TEST(Kernel, passes) { std::printf("no line break"); }
TEST(Kernel, skips) { GTEST_SKIP() << "no device"; }
TEST(Crash, aborts) { std::abort(); }

TEST(Flaky, once) {
    bool first = !std::ifstream("ran");
    std::ofstream("ran") << 1;
    EXPECT_FALSE(first) << "only the first time";
}

struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, fit) { EXPECT_LT(GetParam(), 2); }
INSTANTIATE_TEST_SUITE_P(Small, Sizes, testing::Values(1, 2));
