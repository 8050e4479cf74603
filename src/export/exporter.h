/// The steps of bw_export_glb.
#pragma once

#include "export/export.h"
#include "export/gltf.h"
#include "export/layers.h"

/// One layer of one batch.
typedef struct {
    const bw_batch *batch;
    uint32_t layer;  ///< in `layers`
    uint32_t height; ///< how many of the batch's layers are below it
    int material;    ///< glTF's, or -1 if nothing of it shows
} bw_export_primitive;

typedef struct {
    bw_scene *scene;
    bw_export_settings settings;
    bw_gltf gltf;
    BW_ARRAY(bw_layer) layers;
    BW_ARRAY(bw_export_primitive) primitives; ///< in the order of their batches
} bw_exporter;

/// Fills in the layers and the primitives, and adds their materials and textures.
bool bw_export_materials(bw_exporter *exporter, bw_error *error);

/// `models` has a JSON array for each model, or NULL for one that is not wanted. These append its primitives.
void bw_export_surfaces(bw_exporter *exporter, json_t *const *models);
bool bw_export_collision(bw_exporter *exporter, json_t *const *models, bw_error *error);
