use cyberchess_dbus::Error;
use cyberchess_table::Cell;

use crate::rig::Rig;

async fn show(rig: &mut Rig, lights: &[(&str, &str, &str)]) -> cyberchess_dbus::Result<()> {
    let lights: Vec<_> = lights.iter().map(|light| (light.0.into(), light.1.into(), light.2.into())).collect();
    rig.board.set_lights(&lights).await?;
    rig.wait(0.2).await;
    Ok(())
}

#[tokio::test]
async fn a_cell_lights_its_own_led_however_the_chain_runs() {
    for (build, index) in [
        ("", 14),
        ("leds.order = 'snaking-rows'", 21),
        ("leds.order = 'columns'", 17),
        ("leds = { order = 'snaking-columns', first_corner = 'far-right' }", 73),
    ] {
        let mut rig = Rig::homed(build).await;
        show(&mut rig, &[("a2", "#ff0000", "")]).await.unwrap();
        let lit = rig.sim.leds().await.unwrap().into_iter().enumerate().filter(|(_, led)| *led != (0, 0, 0));
        assert_eq!(lit.collect::<Vec<_>>(), [(index, (65_535, 0, 0))], "{build}");
    }
}

#[tokio::test]
async fn a_pulse_is_drawn_sixty_times_a_second() {
    let mut rig = Rig::homed("").await;
    show(&mut rig, &[("0,0", "green", "pulse")]).await.unwrap();
    let mut levels = Vec::new();
    for _ in 0..50 {
        rig.wait(0.005).await;
        levels.push(rig.sim.leds().await.unwrap()[0].1);
    }
    levels.dedup();
    assert!((15..=16).contains(&levels.len()), "{levels:?}");
}

#[tokio::test]
async fn the_current_is_capped_and_a_bad_scene_changes_nothing() {
    let mut rig = Rig::homed("leds.current_cap_ma = 1440").await;
    let names: Vec<String> = Cell::all().map(|cell| cell.to_string()).collect();
    show(&mut rig, &names.iter().map(|name| (name.as_str(), "white", "steady")).collect::<Vec<_>>()).await.unwrap();
    for bad in [("z9", "red", ""), ("e4", "mauve", ""), ("e4", "red", "strobe")] {
        assert!(matches!(show(&mut rig, &[bad]).await, Err(Error::InvalidArgument(_))));
    }
    assert_eq!(rig.sim.leds().await.unwrap(), [(16_383, 16_383, 16_383); 96]);
}
