//! `--screenshot`: waits until the scene has really been drawn, saves it, and exits.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::PipelineCache,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use bevy_hitroll::prelude::Rulebook;

use crate::{level::Levels, mode::Mode};

/// Frames in a row with no shader left to compile. A mesh is not drawn until its shader is ready.
const SETTLED: u32 = 12;
const PATIENCE: Duration = Duration::from_secs(180);
/// Fewer shades than this is a blank window.
const SHADES: usize = 64;

#[derive(Resource, Clone, Default)]
struct SettledFrames(Arc<AtomicU32>);

#[derive(Resource)]
struct Wanted {
    file: PathBuf,
    mode: Mode,
}

pub fn plugin(file: PathBuf, mode: Mode) -> impl Plugin {
    move |app: &mut App| {
        let frames = SettledFrames::default();
        app.insert_resource(Wanted { file: file.clone(), mode }).insert_resource(frames.clone());
        app.add_systems(Last, capture);
        app.sub_app_mut(RenderApp).insert_resource(frames).add_systems(Render, count.in_set(RenderSystems::Cleanup));
    }
}

fn count(pipelines: Res<PipelineCache>, frames: Res<SettledFrames>) {
    if pipelines.waiting_pipelines().next().is_some() {
        frames.0.store(0, Relaxed);
    } else {
        frames.0.fetch_add(1, Relaxed);
    }
}

fn capture(
    mut commands: Commands,
    (wanted, mode, levels, rulebook): (Res<Wanted>, Res<State<Mode>>, Res<Levels>, Res<Rulebook>),
    frames: Res<SettledFrames>,
    time: Res<Time<Real>>,
    mut exit: MessageWriter<AppExit>,
    mut asked: Local<bool>,
) {
    if let Some(error) = levels.error(wanted.mode, &rulebook) {
        error!("no screenshot, since the mode's files have errors:\n{error}");
        exit.write(AppExit::error());
    } else if time.elapsed() > PATIENCE {
        error!("no screenshot: the scene was not drawn within {PATIENCE:?}");
        exit.write(AppExit::error());
    } else if **mode != wanted.mode {
        frames.0.store(0, Relaxed);
    } else if frames.0.load(Relaxed) >= SETTLED && !std::mem::replace(&mut *asked, true) {
        commands.spawn(Screenshot::primary_window()).observe(finish);
    }
}

fn finish(captured: On<ScreenshotCaptured>, wanted: Res<Wanted>, mut exit: MessageWriter<AppExit>) {
    let saved = save(&captured.image, &wanted.file).inspect_err(|error| error!("{}: {error}", wanted.file.display()));
    exit.write(if saved.is_ok() { AppExit::Success } else { AppExit::error() });
}

fn save(image: &Image, file: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let picture = image.clone().try_into_dynamic()?.to_rgb8();
    picture.save(file)?;
    let shades: HashSet<_> = picture.pixels().collect();
    if shades.len() < SHADES { Err("the window is blank".into()) } else { Ok(()) }
}
