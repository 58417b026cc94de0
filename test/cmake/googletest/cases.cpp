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

TEST(Exit, early) { std::exit(0); }
TEST(Exit, unreached) { FAIL(); }

struct Device : testing::Test {
    static void SetUpTestSuite() { FAIL(); }
};
TEST_F(Device, unreached) {}

struct NoDevice : testing::Environment {
    void SetUp() override {
        if (std::getenv("NO_DEVICE")) GTEST_SKIP();
    }
};
auto* const environment = testing::AddGlobalTestEnvironment(new NoDevice);

struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, fit) { EXPECT_LT(GetParam(), 2); }
INSTANTIATE_TEST_SUITE_P(Small, Sizes, testing::Values(1, 2));

struct TypeNames {
    template <typename T> static std::string GetName(int) { return sizeof(T) == 1 ? "unsigned char" : "<float, int>"; }
};
using Types = testing::Types<unsigned char, std::pair<float, int>>;

template <typename T> struct Typed : testing::Test {};
TYPED_TEST_SUITE(Typed, Types, TypeNames);
TYPED_TEST(Typed, small) { EXPECT_EQ(sizeof(TypeParam), 1u); }

template <typename T> struct TypedDevice : Device {};
TYPED_TEST_SUITE(TypedDevice, Types, TypeNames);
TYPED_TEST(TypedDevice, unreached) {}
