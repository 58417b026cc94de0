#[test]
fn comgr_is_tested_with_rocm() {
    assert!(std::env::var_os("HIP_PATH").is_some());
}
