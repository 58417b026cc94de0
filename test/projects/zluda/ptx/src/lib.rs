//! Tests with the kinds of name that ZLUDA's have. Two of them cannot run on an AMD agent.
#![cfg(test)]

mod test {
    #[test]
    fn add_cuda() {
        panic!("this needs NVIDIA's driver");
    }

    #[test]
    fn static_cuda_bug_zluda() {
        assert!(std::env::var_os("GPU_CI_DEVICES").is_some(), "this needs a leased card");
    }

    mod raytracing {
        #[test]
        fn draws_a_colour() {
            panic!("this needs HIP RT");
        }
    }
}
