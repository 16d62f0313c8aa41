use photovore_brain::{Servo, Servos, Settings, SettingsBlock};

#[test]
fn the_block_has_the_documented_layout() {
    let settings = Settings {
        servos: Servos {
            left: Servo { neutral_us: 0x05AA, reversed: true },
            right: Servo { neutral_us: 0x0640, reversed: false },
        },
        dead_band: 7,
        frames_per_interaction: 12,
        valences: [3, -2, 100, -100],
        skip_first_scheme: true,
        start_afresh: true,
        afresh_below: 30,
        afresh_after: 200,
    };
    let block =
        SettingsBlock([b'P', b'V', 2, 0xAA, 0x05, 1, 0x40, 0x06, 0, 7, 12, 3, 0xFE, 100, 0x9C, 1, 1, 30, 200, 0]);
    assert_eq!(SettingsBlock::encode(&settings), block, "a new layout needs a new VERSION and new docs");
    assert_eq!(block.decode(), settings);
}
