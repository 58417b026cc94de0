compile_error!("ZLUDA marks this crate as broken");
