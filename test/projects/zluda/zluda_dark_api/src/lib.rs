#[test]
fn zluda_dark_api_is_tested_with_rocm() {
    assert!(std::env::var_os("HIP_PATH").is_some());
}
