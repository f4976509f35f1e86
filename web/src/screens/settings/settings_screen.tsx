import "./settings.css";
import { SearchSettings } from "../../advisor/search_settings.tsx";
import { ChessSettings } from "../../boards/chess/chess_settings.tsx";
import { CubeSettings } from "../../boards/cube/cube_settings.tsx";
import { SceneSettings } from "../../boards/three/scene_settings.tsx";
import { ConnectionDetails } from "../../frame/connection_details.tsx";
import { NotificationSettings } from "../../notifications/notification_settings.tsx";
import { installApp } from "../../offline/install.ts";
import { offlineReady } from "../../offline/register.ts";
import { resetSettings } from "../../settings/setting.ts";
import { SoundSettings } from "../../sound/sound_settings.tsx";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { Panel } from "../../ui/panel.tsx";
import { AppearanceSettings } from "./appearance_settings.tsx";

function OfflinePanel() {
  return (
    <Panel title="Offline">
      <p>
        {offlineReady.value
          ? "Ready. Local play, analysis, the editor and the lesson open without a connection."
          : "This browser holds no offline copy yet. It makes one by itself, except in some private windows and where the server has no trusted certificate."}
      </p>
      {installApp.value ? (
        <div class="row">
          <button type="button" class="button" onClick={installApp.value}>
            Install as an app
          </button>
        </div>
      ) : (
        <p class="muted">
          To have the site as an app, choose Install or Add to Home Screen in the browser’s menu.
        </p>
      )}
    </Panel>
  );
}

export function SettingsScreen() {
  return (
    <main class="page settings-page">
      <PageHead title="Settings" text="They take effect at once, and stay in this browser.">
        <a class="button" href="/account">
          Account
        </a>
        <ConfirmButton
          label="Reset"
          question="Reset every setting?"
          onConfirm={async () => resetSettings()}
        >
          <p class="muted">Your account and your games stay as they are.</p>
        </ConfirmButton>
      </PageHead>
      <div class="settings-columns">
        <div class="stack">
          <Panel title="Notifications" text="Of your move in a slow game, a challenge or a round.">
            <NotificationSettings />
          </Panel>
          <Panel title="Appearance">
            <AppearanceSettings />
          </Panel>
          <Panel title="Sound">
            <SoundSettings />
          </Panel>
          <Panel title="Network">
            <ConnectionDetails />
          </Panel>
          <OfflinePanel />
        </div>
        <div class="stack">
          <Panel title="Chess">
            <ChessSettings />
          </Panel>
          <Panel title="Analysis engine">
            <SearchSettings />
          </Panel>
          <Panel title="Cube chess">
            <CubeSettings />
          </Panel>
          <Panel title="3D views">
            <SceneSettings />
          </Panel>
        </div>
      </div>
    </main>
  );
}
