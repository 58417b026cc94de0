#[test]
fn finds_the_helpers_that_only_a_debug_build_on_windows_makes() {
    assert!(std::path::Path::new(env!("HELPERS_OUT_DIR")).is_dir());
}
