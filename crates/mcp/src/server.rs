//! The MCP server: jsonfit's four tools behind the official SDK.

use std::path::Path;
use std::sync::Arc;

use jsonfit::Fitter;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, CustomRequest,
    CustomResult, ErrorCode, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::Value;

use crate::roots::Roots;
use crate::tools::{self, Outcome};
use crate::transport::Stdio;
use crate::{Error, runtime};

/// Offers `json_inspect`, `json_fit`, `json_get` and `json_schema`.
#[derive(Clone, Debug)]
pub struct Server {
    fitter: Fitter,
    roots: Roots,
}

impl Server {
    /// A server that reads no files. The fitter's options are the defaults of each call, and
    /// where they set no budget it is the command's.
    pub fn new(fitter: Fitter) -> Self {
        Server { fitter: fitter.with_default_budget(), roots: Roots::default() }
    }

    /// Lets calls read the files under `folder`.
    pub fn root(mut self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        self.roots.add(folder.as_ref())?;
        Ok(self)
    }

    /// Serves on this process's standard streams until the client leaves.
    pub fn run(self) -> Result<(), Error> {
        runtime::block_on(async {
            let (transport, writer) = Stdio::open();
            let writer = tokio::spawn(writer);
            let served = match Handler(Arc::new(self)).serve(transport).await {
                Ok(service) => service.waiting().await.map(drop).map_err(|e| Error::Io(e.into())),
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                // The SDK's message quotes the client's, which may hold a secret.
                Err(_) => Err(Error::Handshake),
            };
            // A client that does not read its last replies is no failure of the server's.
            let _ = writer.await;
            served
        })
    }

    /// `None` if there is no such tool.
    fn call(&self, tool: &str, arguments: Value) -> Option<Outcome> {
        Some(match tool {
            tools::INSPECT => tools::inspect::call(&arguments),
            tools::FIT => tools::fit::call(&self.fitter, &self.roots, arguments),
            tools::GET => tools::get::call(&self.fitter, tools::GET, arguments),
            tools::SCHEMA => tools::schema::call(&self.fitter, &self.roots, arguments),
            _ => return None,
        })
    }
}

/// Keeps the SDK's trait out of the public interface.
struct Handler(Arc<Server>);

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let config = ServerConfig::new(ServerCapabilities::builder().enable_tools().build());
        config.with_server_info(Implementation::new("jsonfit", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::definitions()))
    }

    /// The SDK takes a known method with ill-typed parameters for an unknown one.
    async fn on_custom_request(
        &self,
        request: CustomRequest,
        _: RequestContext<RoleServer>,
    ) -> Result<CustomResult, ErrorData> {
        Err(match request.method.as_str() {
            "tools/call" => ErrorData::invalid_params(
                "`name` must be a string, and `arguments` an object",
                None,
            ),
            _ => ErrorData::new(ErrorCode::METHOD_NOT_FOUND, "no such method", None),
        })
    }

    /// Results are text only: hosts respell the numbers of `structuredContent`.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let server = Arc::clone(&self.0);
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        let call = tokio::task::spawn_blocking(move || server.call(&request.name, arguments));
        let outcome = call.await.map_err(|_| ErrorData::internal_error("the tool failed", None))?;
        let result = match outcome.ok_or_else(|| ErrorData::invalid_params("no such tool", None))? {
            Ok(texts) => {
                CallToolResult::success(texts.into_iter().map(ContentBlock::text).collect())
            }
            Err(why) => CallToolResult::error(vec![ContentBlock::text(why.told(&self.0.fitter))]),
        };
        Ok(result.into())
    }
}
