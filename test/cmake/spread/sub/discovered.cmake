# Read by CTest, as the tests that gtest_discover_tests finds are.
add_test([=[odd "name" [1; $x ${y} \ <é>]=] sh -c [[test "$#:$1:$2:$3:$4" = '4:a;b::[:${c}\']] sh "a;b" "" "[" [[${c}\]])
add_test([=[odd [twin]=] sh -c "echo 'x;y'; false")
set_tests_properties([=[odd [twin]=] PROPERTIES PASS_REGULAR_EXPRESSION "none;x.y" WILL_FAIL "")
